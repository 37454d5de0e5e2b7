import type { Agent, Builtin, Diagnostic } from '@agentdir/directory'

export interface DescribedBuiltin extends Builtin {
  /** The module's `summary` export; empty when it has none. */
  readonly summary: string
}

/** An agent that is ready to serve: its code is known to load. Never changed, only replaced. */
export interface Snapshot extends Agent {
  readonly builtins: readonly DescribedBuiltin[]
  /** Tells one install from the next. Absent for a folder that `install` did not write. */
  readonly stamp?: string
}

export interface CheckResult {
  /** Absent when the folder cannot serve at all. */
  agent?: Snapshot
  diagnostics: Diagnostic[]
}
