import { randomUUID } from 'node:crypto'
import type {
  AnsweredCommand,
  ChannelResources,
  EventInput,
  EventRecord,
  Input,
  MessageRecord,
} from '@agentdir/host-api'
import { inlineDataOf } from '@agentdir/kit'
import { h, type Session } from 'koishi'
import type { Host } from '../host'
import { ChannelType, type Target } from '../scope'
import { MAX_RESOURCE_BYTES } from '../storage/resources'
import { lookUpNames, nameOf, withNames } from './names'
import { platformOf } from './platforms'

/** A Koishi permission, which core grants to its operators and to a group's admins. */
export const ADMIN = 'agentdir.admin'

/** Koishi takes a quote out of a message's elements, so it is kept beside them. */
export interface ReceivedRecord extends MessageRecord {
  quote?: { id?: string; sender?: string; elements: h[] }
  /** The group's name and the sender's standing at the time, so that later requests say the same. */
  group?: string
  isAdmin?: boolean
}

/** What a plugin sent to the channel without a turn. */
export interface SentRecord {
  elements: h[]
  command?: AnsweredCommand
}

export type Received = Input<'yesimbot.message', ReceivedRecord>
export type Sent = Input<'agentdir-host.sent', SentRecord>

/** The id and time that every stored message has. */
export function stamp(): { id: string; timestamp: number } {
  return { id: randomUUID(), timestamp: Date.now() }
}

/** Moves files that came inside a message to the assets, which keeps base64 out of the history. */
function withoutInlineData(elements: h[], resources: ChannelResources): Promise<h[]> {
  return Promise.all(
    elements.map(async ({ type, attrs, children }) => {
      const kept = { ...attrs }
      for (const name of ['src', 'url', 'file']) {
        const value: unknown = attrs[name]
        const bytes = typeof value === 'string' && inlineDataOf(value)
        if (!bytes) continue
        if (bytes.length > MAX_RESOURCE_BYTES) delete kept[name]
        else kept[name] = `asset://${await resources.assets.put(bytes)}`
      }
      return h(type, kept, await withoutInlineData(children, resources))
    }),
  )
}

/** Reads the event alone, since each property of a session is fetched through slow proxies. */
export function addressesBot({ data: { channel, elements, selfId } }: Received): boolean {
  if (channel.type === ChannelType.DIRECT) return true
  return elements.some(({ type, attrs }) => type === 'at' && attrs.id === selfId)
}

export function targetOfSession({ event }: Pick<Session, 'event'>): Target {
  const { DIRECT, TEXT } = ChannelType
  const { platform, selfId, channel, guild, user } = event
  const type = channel?.type === DIRECT ? DIRECT : TEXT
  return {
    platform,
    selfId,
    channel: { id: channel?.id ?? '', type, name: channel?.name },
    guild,
    user,
  }
}

export async function receivedInput(
  host: Host,
  session: Session,
  resources: ChannelResources,
): Promise<Received> {
  const { event } = session
  const { platform, selfId, channel } = targetOfSession({ event })
  const { id: messageId = '', elements = [], quote } = event.message ?? {}
  const names = await lookUpNames(host, session)
  const { describe = (same) => same } = platformOf(platform)
  const prepare = (content: h[]): Promise<h[]> =>
    withoutInlineData(withNames(describe(content), names), resources)
  const userId = event.user?.id ?? ''
  const data: ReceivedRecord = {
    platform,
    selfId,
    channel,
    user: { id: userId, name: nameOf(event) ?? names.members.get(userId) },
    messageId,
    elements: await prepare(elements),
  }
  if (names.group && channel.type !== ChannelType.DIRECT) data.group = names.group
  if (await host.permissions.check(ADMIN, session)) data.isAdmin = true
  if (quote) {
    const quoted = quote.elements ?? h.parse(quote.content ?? '')
    data.quote = { id: quote.id, sender: nameOf(quote), elements: await prepare(quoted) }
  }
  return { ...stamp(), role: 'custom', type: 'yesimbot.message', data }
}

export function eventInput(event: EventRecord): EventInput {
  const { id, timestamp } = stamp()
  return {
    id,
    timestamp: event.timestamp ?? timestamp,
    role: 'custom',
    type: 'yesimbot.event',
    data: event,
  }
}

export async function sentNote(
  { elements, command }: SentRecord,
  resources: ChannelResources,
): Promise<Sent> {
  const data = { elements: await withoutInlineData(elements, resources), command }
  return { ...stamp(), role: 'custom', type: 'agentdir-host.sent', data }
}
