import { type Diagnostic, formatDiagnostic, localize } from '@agentdir/directory'
import type { Log } from '../koishi/log'
import type { AgentEntry } from './registry'

/** `flawed` runs in spite of problems, `stale` runs its last good version, `broken` does not run. */
export type Health = 'good' | 'flawed' | 'stale' | 'broken'

export function healthOf({ snapshot, diagnostics, refused }: AgentEntry): Health {
  if (refused) return snapshot ? 'stale' : 'broken'
  return diagnostics.length > 0 ? 'flawed' : 'good'
}

export function errorsFirst(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  )
}

/** Tells the operator what a load changed. A problem is logged once, not with every save. */
export function reportLoad(log: Log, agent: string, entry?: AgentEntry, before?: AgentEntry): void {
  if (!entry) return log.info('removed', { agent })

  const linesOf = ({ diagnostics }: AgentEntry): string[] =>
    diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, log.locale))
  const known = new Set(before && linesOf(before))
  for (const line of linesOf(entry)) {
    if (!known.has(line)) log.warn('diagnostic', { agent, line })
  }

  if (entry.refused) log.warn(entry.snapshot ? 'kept-previous' : 'not-loaded', { agent })
  else log.info(before ? 'reloaded' : 'loaded', { agent })
}

export function inLanguage(diagnostics: Diagnostic[], locale: string): Diagnostic[] {
  return diagnostics.map((problem) => ({ ...problem, message: localize(problem, locale) }))
}
