export const AGENTS = 20
export const CHANNELS = 500
/** The agents that have a feed and a webhook. */
export const HERALDS = [0, 5, 10, 15]
/** How long anything may take before the run counts as stuck. */
export const PATIENCE_MS = 90_000
/** The quietest channels are direct chats. */
const GROUPS = 400
const MEMBERS = 200
const DELIVERED_TWICE = 0.01

/** Of 10,000 messages, how many are of each kind. */
const MIX = {
  chatter: 4000,
  question: 2930,
  skill: 300,
  code: 400,
  script: 400,
  mcp: 400,
  command: 400,
  history: 100,
  remember: 100,
  knowledge: 100,
  lore: 100,
  sticker: 100,
  'two-sentences': 200,
  reminder: 50,
  trigger: 100,
  // An admin asks for a mute, and a member who may not.
  mute: 50,
  'forbidden-mute': 50,
  // The model fails once, and answers when it is asked again.
  'http-500': 50,
  'http-429': 40,
  'dropped-stream': 30,
  // The model keeps failing.
  'http-503': 20,
  'http-401': 20,
  'stalled-start': 15,
  'stalled-stream': 15,
  // Code that runs away.
  spin: 6,
  hog: 7,
  recurse: 8,
  hang: 7,
  'runaway-command': 2,
}

export type Kind = keyof typeof MIX
export type Random = () => number

export interface Planned {
  id: number
  channel: number
  member: number
  kind: Kind
  deliveredTwice: boolean
}

/** A linear congruential generator: numbers from 0 up to 1. */
export function seeded(seed: number): Random {
  let state = seed
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32
}

export const below = (limit: number, random: Random) => Math.floor(random() * limit)
export const isDirect = (channel: number) => channel >= GROUPS
export const isCommand = (kind: Kind) => kind === 'command' || kind === 'runaway-command'
const needsGroup = (kind: Kind) => ['chatter', 'mute', 'forbidden-mute'].includes(kind)
export const isForModel = (kind: Kind) =>
  kind !== 'chatter' && kind !== 'trigger' && !isCommand(kind)
export const agentName = (agent: number) => `agent${agent}`
export const channelId = (channel: number) =>
  isDirect(channel) ? `private:member${channel}` : `group${channel}`

/** A few channels are far busier than the rest, so that messages meet running turns. */
export const pickChannel = (random: Random) => Math.floor(random() ** 2 * CHANNELS)

export function planMessages(count: number, random: Random): Planned[] {
  const kinds = Object.entries(MIX).flatMap(([kind, share]) =>
    Array<Kind>(share).fill(kind as Kind),
  )
  return Array.from({ length: count }, (_, id) => {
    const channel = pickChannel(random)
    const kind = kinds[below(kinds.length, random)]
    return {
      id,
      channel,
      member: isDirect(channel) ? channel : below(MEMBERS, random),
      kind: isDirect(channel) && needsGroup(kind) ? 'question' : kind,
      deliveredTwice: random() < DELIVERED_TWICE,
    }
  })
}

/** All texts carry marks of where they belong: `{a3}` an agent, `{c7}` a channel, `{q9}` a message. */
export function marksIn(text: string, letter: string): number[] {
  const marks = text.matchAll(new RegExp(`\\{${letter}(\\d+)\\}`, 'g'))
  return [...marks].map(([, number]) => Number(number))
}
