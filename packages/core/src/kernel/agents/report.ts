import { formatDiagnostic } from '@agentdir/directory'
import type { Log } from '../koishi/log'
import type { AgentEntry } from './registry'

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
