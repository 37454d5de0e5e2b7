import { readAttachment } from '../../shared/attachment'
import { sendFile } from '../../shared/send'
import { LIMITS } from '../limits'
import { schemFile } from '../workshop'
import { type Action, type AddCommand, plain, saveAndShow } from './command'

const UNKNOWN_SHOWN = 5

const importFile: Action = async (invocation) => {
  const { session, build, options } = invocation
  const file = await readAttachment(session, { kinds: ['file'], maxBytes: LIMITS.importBytes })
  const summary = plain(session.text('.summary'))
  const edited = await build.run('importSchem', file, options.part ?? summary)

  const { dropped, unknown } = edited
  const ids = unknown.slice(0, UNKNOWN_SHOWN).join(', ')
  const notes = [
    build.revision > 0 && session.text('.replaced'),
    Object.values(dropped).some(Boolean) && session.text('.dropped', dropped),
    unknown.length > 0 && session.text('.unknown', { count: unknown.length, ids }),
  ]
  const lines = notes.filter((note) => note !== false)
  return saveAndShow(invocation, edited, summary, lines)
}

const exportFile: Action = async ({ session, build }) => {
  await sendFile(session, schemFile(build.name, await build.run('exportSchem')))
  return session.text('.done', build)
}

export function addFileCommands(add: AddCommand): void {
  add('studio.import', importFile).option('part', '-p <part:string>')
  add('studio.export', exportFile)
}
