import type { Call } from '../call'

export function agentNames({ agentdir }: Call): string[] {
  return agentdir.list().map(({ name }) => name)
}
