import type { Agent, Setting } from '@agentdir/directory'

/**
 * A request that is nothing but its terms. Its one text, `agentdir.request.<kind>`, is filled with
 * `{name}` and the terms, and serves chats, the command line and the console.
 */
export interface FeatureRequest {
  kind: 'moderation' | 'self-moderation' | 'hand-off' | 'feed' | 'webhook' | 'draw'
  name: string
  /**
   * What the operator approves. All of it is in the fingerprint, so a released term keeps its name,
   * and a later one is undefined wherever it changes nothing.
   */
  terms: Readonly<Record<string, Term | undefined>>
}

export type Term = Setting | number | boolean | readonly string[]

/** What each feature asks for. */
const ASKERS: ((agent: Agent) => FeatureRequest[])[] = [
  // moderation

  // hand-off

  // feeds

  // webhooks

  // draw
]

export function featureRequestsOf(agent: Agent): FeatureRequest[] {
  return ASKERS.flatMap((ask) => ask(agent))
}

/** The terms that are set, in an order that does not depend on the code that wrote them. */
export function termsOf({ terms }: FeatureRequest): [string, Term][] {
  return Object.entries(terms)
    .flatMap<[string, Term]>(([key, term]) => (term === undefined ? [] : [[key, term]]))
    .sort(([a], [b]) => (a < b ? -1 : 1))
}

export function isSetting(term: Term): term is Setting {
  return typeof term === 'string' || (typeof term === 'object' && 'env' in term)
}
