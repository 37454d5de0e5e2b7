import { type Diagnostic, localize } from '@agentdir/directory'
import type { AgentEntry, Registry } from '../../kernel/agents/registry'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { EditError } from './messages'

/** Only a name that the registry knows ever becomes part of a path. */
export async function findAgent(agents: Registry, agent: string): Promise<AgentEntry> {
  // A folder that was made a moment ago has not been noticed yet.
  if (!agents.get(agent)) await agents.scan()
  return entryNamed(agents, agent)
}

export function entryNamed(agents: Registry, agent: string): AgentEntry {
  const entry = agents.get(agent)
  if (!entry) throw new EditError('no-agent', { agent })
  return entry
}

/** The version that serves. It throws if none has loaded. */
export function servingVersion({ name, snapshot }: AgentEntry): Snapshot {
  if (!snapshot) throw new EditError('not-loaded', { agent: name })
  return snapshot
}

export function inLanguage(diagnostics: Diagnostic[], locale: string): Diagnostic[] {
  return diagnostics.map((problem) => ({ ...problem, message: localize(problem, locale) }))
}
