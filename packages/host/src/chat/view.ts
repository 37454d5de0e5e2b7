import type { AgentMessage, ModelMessage } from '@agentdir/host-api'
import { type Attachment, attachmentsOf, type Chat, partOf } from './attachments'
import { addressesBot, type Received } from './inputs'
import { renderReceived } from './transcript'

/** For each of `contextMessages`, on average and with its header. */
const CHARACTERS_PER_MESSAGE = 400
/** Messages to the bot have a bound of their own, so that other talk cannot push out a burst. */
const MAX_ADDRESSED = 30

/**
 * Members' messages, in the stretches between the model's answers. An answer closes a stretch for
 * good, so what is decided for each by itself stays the same in later requests.
 */
function stretchesOf(messages: AgentMessage[], answered = new Set<string>()): Received[][] {
  const stretches: Received[][] = [[]]
  for (const message of messages) {
    if (isReceived(message)) stretches.at(-1)?.push(message)
    if (message.role === 'assistant' || answered.has(message.id)) stretches.push([])
  }
  return stretches
}

/** The ids of the messages that close a stretch, also where a plugin hides a silent answer. */
export function answeredIn(stored: AgentMessage[]): Set<string> {
  const closed = stretchesOf(stored).slice(0, -1)
  return new Set(closed.flatMap((stretch) => stretch.at(-1)?.id ?? []))
}

export function isReceived(message: AgentMessage): message is Received {
  return message.role === 'custom' && message.type === 'yesimbot.message'
}

/**
 * Given a stretch's messages, latest first, says which fit: the latest, those to the bot, and a
 * bounded amount of the talk before.
 */
function boundOf(contextMessages: number): (message: Received) => boolean {
  let seen = 0
  let addressed = 0
  let talk = 0
  let room = contextMessages * CHARACTERS_PER_MESSAGE
  return (message) => {
    if (++seen === 1) return true
    if (addressesBot(message)) return ++addressed <= MAX_ADDRESSED
    if (++talk > contextMessages) return false
    const { length } = renderReceived(message)
    if (length > room) return false
    room -= length
    return true
  }
}

/** Given a history's messages, latest first, says which are talk beyond the bound. */
export function hiddenTalk(contextMessages: number): (message: AgentMessage) => boolean {
  let fits = boundOf(contextMessages)
  return (message) => {
    if (message.role === 'assistant') fits = boundOf(contextMessages)
    return isReceived(message) && !fits(message)
  }
}

function keptOf(stretch: Received[], contextMessages: number, ownIds: Set<string>): Received[] {
  const fits = boundOf(contextMessages)
  return stretch
    .toReversed()
    .filter((message) => fits(message) || ownIds.has(message.id))
    .reverse()
}

/** The latest attachments, at most `max`. Older ones go all at once, which spoils a cache once. */
function shownOf(stretches: Attachment[][], max: number): Set<string> {
  let shown: Attachment[] = []
  for (const attachments of stretches) {
    const latest = attachments.slice(Math.max(attachments.length - max, 0))
    shown = shown.length + latest.length > max ? latest : [...shown, ...latest]
  }
  return new Set(shown.map(({ address }) => address))
}

/**
 * What the model is shown of members' messages, by their ids: nothing for talk beyond the bound.
 * This is where attachments are downloaded, so one that no request shows costs nothing.
 */
export async function viewChat(
  chat: Chat & { timeZone?: string },
  messages: AgentMessage[],
  ownIds: Set<string>,
  answered: Set<string>,
): Promise<Map<string, ModelMessage[]>> {
  const { contextMessages, maxAttachments } = chat.host.config.chat
  const { timeZone } = chat
  const all = stretchesOf(messages, answered)
  const kept = all.map((stretch) => keptOf(stretch, contextMessages, ownIds))
  const attached = kept.map((stretch) => stretch.flatMap(attachmentsOf))
  const shown = shownOf(attached, maxAttachments)
  const loaded = new Set(attached.flatMap((stretch) => [...shownOf([stretch], maxAttachments)]))
  // Once for each stretch: it costs little, outlasts a summary, and a new name changes no old request.
  const withGroup = new Set(kept.map(([first]) => first))

  async function present(message: Received): Promise<[string, ModelMessage[]]> {
    const attachments = attachmentsOf(message).filter(({ address }) => loaded.has(address))
    const addresses = new Map(attachments.map(({ element, address }) => [element, address]))
    const text = renderReceived(message, addresses, { withGroup: withGroup.has(message), timeZone })
    const visible = attachments.filter(({ address }) => shown.has(address))
    const parts = await Promise.all(visible.map((attachment) => partOf(chat, attachment)))
    const content = parts.length > 0 ? [{ type: 'text', text }, ...parts] : text
    return [message.id, [{ role: 'user', content }]]
  }

  const hidden = all.flat().map(({ id }): [string, ModelMessage[]] => [id, []])
  return new Map([...hidden, ...(await Promise.all(kept.flat().map(present)))])
}
