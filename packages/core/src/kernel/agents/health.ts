import type { Diagnostic } from '@agentdir/directory'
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
