import type { Context } from 'koishi'
import { readAttachment } from '../../shared/attachment'
import { sendFile } from '../../shared/send'
import { LIMITS } from '../limits'
import { schemFile } from '../workshop'
import { type Action, type AddCommand, plain, saveAndShow } from './command'

const UNKNOWN_SHOWN = 5

function importFile(ctx: Context): Action {
  return async (invocation) => {
    const { session, build, options } = invocation
    const file = await readAttachment(ctx, session, {
      kinds: ['file'],
      maxBytes: LIMITS.importBytes,
    })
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
}

function exportFile(ctx: Context): Action {
  return async ({ session, build }) => {
    const file = schemFile(build.name, await build.run('exportSchem'))
    if (await sendFile(ctx, session, file)) return session.text('.done', build)
    return session.text('studio.files.unsupported', { name: file.name })
  }
}

export function addFileCommands(ctx: Context, add: AddCommand): void {
  add('studio.import', importFile(ctx), { takesFile: true }).option('part', '-p <part:string>')
  add('studio.export', exportFile(ctx))
}
