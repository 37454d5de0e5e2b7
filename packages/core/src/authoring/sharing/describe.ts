import { formatDiagnostic, localizeImportNote } from '@agentdir/directory'
import { requestLine } from '../../kernel/grants/requests'
import type { Installed } from './install'
import { text } from './messages'

/** What an install did, what the agent asks for, and what applies to it now, line by line. */
export function describeInstall(installed: Installed, locale: string): string[] {
  const { kind, name, agent, path, backup = '', requests, leftOut } = installed
  const say = (key: string): string =>
    text(locale, key, { name, agent, path, backup, paths: leftOut.join(', ') })

  const lines = [
    ...installed.warnings.map((warning) => formatDiagnostic(warning, locale)),
    ...installed.dropped.map((note) => localizeImportNote(note, locale)),
  ]
  if (leftOut.length > 0) lines.push(say('left-out'))
  if (kind === 'agent') lines.push(say(requests.length > 0 ? 'asks' : 'asks-nothing'))
  lines.push(...requests.map((request) => requestLine(request, locale)))
  if (requests.length > 0) lines.push(say(installed.trusted ? 'trusted' : 'unapproved'))
  if (installed.dryRun) return [...lines, say('dry-run')]

  lines.push(say('installed'))
  if (backup) lines.push(say('backup'))
  if (kind === 'skill') return [...lines, say('skill-live')]
  return [...lines, say(installed.bound ? 'bound' : 'unbound')]
}
