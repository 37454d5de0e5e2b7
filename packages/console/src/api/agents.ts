import type { AgentOverview, AgentSummary, Setup } from 'koishi-plugin-agentdir'
import type { Call } from '../call'

export function agentNames({ agentdir }: Call): string[] {
  return agentdir.list().map(({ name }) => name)
}

export function agentOverviews({ agentdir }: Call): Promise<AgentOverview[]> {
  return agentdir.status.agents()
}

export function agentSummary({ agentdir, locale }: Call, name: string): Promise<AgentSummary> {
  return agentdir.status.agent(name, locale)
}

export function setupProgress({ agentdir }: Call): Promise<Setup> {
  return agentdir.status.setup()
}
