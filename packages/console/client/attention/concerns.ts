import type { AgentsConcern } from 'koishi-plugin-agentdir'
import { computed, type ComputedRef } from 'vue'
import { AGENT_TOPICS } from '../agents/topics'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import type { Place } from '../shared/place'

interface Concerns {
  all: ComputedRef<AgentsConcern[]>
  of(this: void, agent: string): AgentsConcern[]
}

export function useConcerns(): Concerns {
  const { data } = useLive([...AGENT_TOPICS, 'concerns'], () => call('concerns'))
  const all = computed(() => data.value ?? [])
  return { all, of: (agent) => all.value.filter(({ agents }) => agents.includes(agent)) }
}

/** Where it is mended, and the key of the button's text. */
export function remedyOf(concern: AgentsConcern): { place: Place; label: string } {
  const { kind, file, line, agents } = concern
  const [agent] = agents
  if (kind === 'model' || kind === 'no-model') {
    return { place: { view: 'setup', step: 'model' }, label: 'model' }
  }
  if (kind === 'model-name') return { place: { view: 'settings', agent }, label: 'settings' }
  if (kind === 'approval') return { place: { view: 'access', agent }, label: 'approve' }
  if (kind === 'document') return { place: { view: 'documents', agent }, label: 'documents' }
  if (file) return { place: { view: 'files', agent, file, line: line?.toString() }, label: 'file' }
  if (kind === 'files' || kind === 'server') return { place: { agent }, label: 'summary' }
  return { place: { view: 'access', agent }, label: 'value' }
}
