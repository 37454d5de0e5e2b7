import { decodeFile } from '@agentdir/kit'
import { parseAclLeniently } from './acl/parser'
import { SETTINGS_NAMES } from './load-settings'
import { isTimezone } from './settings/timezone'
import { decodeText } from './text'
import type { FolderFile } from './folder/write'

/**
 * The zone that the operator's browser tells, or else this machine's. Nothing for a machine on UTC,
 * as servers and containers are wherever their operators live.
 */
export function operatorZone(told?: string): string | undefined {
  if (told && isTimezone(told)) return told
  const { timeZone = '' } = new Intl.DateTimeFormat().resolvedOptions()
  return timeZone !== 'UTC' && isTimezone(timeZone) ? timeZone : undefined
}

/** An agent's files, with `zone` in its settings unless they name one or cannot be read. */
export function withTimezone(files: FolderFile[], zone: string | undefined): FolderFile[] {
  if (!zone) return files
  const [settings] = SETTINGS_NAMES.flatMap((name) =>
    files.filter(({ path }) => path.toLowerCase() === name),
  )
  const text = settings ? decodeText(settings.bytes) : ''
  const changed = text === undefined ? undefined : addTimezone(text, zone)
  if (!changed) return files

  const isWindows = settings && decodeFile(settings.bytes)?.includes('\r\n')
  const bytes = Buffer.from(isWindows ? changed.replaceAll('\n', '\r\n') : changed)
  return [...files.filter((file) => file !== settings), { path: 'agent.acl', ...settings, bytes }]
}

function addTimezone(text: string, zone: string): string | undefined {
  const { body, errors } = parseAclLeniently(text)
  const block = body.blocks.find(({ name }) => name === 'agent')
  if (errors.length > 0 || block?.attributes.some(({ name }) => name === 'timezone'))
    return undefined

  const line = `\n  timezone = "${zone}"`
  if (!block) return `${text.trimEnd()}\n\nagent {${line}\n}\n`.trimStart()
  const above = text.split('\n').slice(0, block.line - 1)
  const start = above.reduce((sum, { length }) => sum + length + 1, block.column - 1)
  const inside = text.indexOf('{', start) + 1
  const rest = text.slice(inside)
  return text.slice(0, inside) + line + (rest.startsWith('\n') ? '' : '\n ') + rest
}
