import { type Agent, type Permission, type Setting, webhookPath } from '@agentdir/directory'
import { Time } from 'koishi'

/**
 * A request that is nothing but its terms. Its one text, `agentdir.request.<kind>`, is filled with
 * `{name}` and the terms, and serves chats, the command line and the console.
 */
export interface FeatureRequest {
  kind: 'moderation' | 'self-moderation' | 'join-request' | 'hand-off' | 'feed' | 'webhook' | 'draw'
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
  moderationRequests,

  ({ events }) =>
    events.flatMap(({ name, perHour }) =>
      name === 'join-request' ? { kind: name, name: 'screening', terms: { perHour } } : [],
    ),

  ({ handoff }) =>
    handoff ? [{ kind: 'hand-off', name: 'callPerson', terms: { ...handoff } }] : [],

  ({ feeds }) => feeds.map(({ name, url }) => ({ kind: 'feed', name, terms: { url } })),

  ({ name: agent, webhooks }) =>
    webhooks.map(({ name, secret, perMinute, prompt }) => ({
      kind: 'webhook',
      name,
      terms: { path: webhookPath(agent, name), secret, perMinute, usesModel: prompt !== undefined },
    })),

  ({ draw }) => {
    if (!draw) return []
    const terms = { per_member: draw.perMember, without_member: draw.withoutMember }
    return [{ kind: 'draw', name: 'pictures', terms }]
  },
]

/** The folder's rules are among the terms, since they say who can have members kicked. */
function moderationRequests({ moderation, permissions }: Agent): FeatureRequest[] {
  if (!moderation) return []
  const meant = permissions.filter(({ tool }) => /^group(\.|$)/i.test(tool))
  const whoOf = ({ who, omits }: Permission): readonly string[] =>
    omits?.includes('who') ? ['admin'] : who
  const who = [...new Set(['admin', ...meant.flatMap(whoOf)])]
  const rules = meant.map((rule) => {
    const confirm = rule.omits?.includes('confirm') ? '' : `, confirm = ${rule.confirm}`
    return `${rule.tool}: ${whoOf(rule).join(' ')}${confirm}`
  })
  const terms = {
    who: who.filter((entry) => entry !== 'nobody'),
    rules: rules.length > 0 ? rules : undefined,
  }
  const asked: FeatureRequest = { kind: 'moderation', name: 'moderation', terms }
  if (!moderation.unattended) return [asked]

  const { actions, perHour, longestMuteMs } = moderation.unattended
  const limits = { actions, perHour, longestMuteMinutes: longestMuteMs / Time.minute }
  return [asked, { kind: 'self-moderation', name: 'unattended', terms: limits }]
}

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
