import type { Element } from 'koishi'

/**
 * A channel as the host names it. Hosts differ in all but `platform`, `channelId` and
 * `type === 'direct'`, so hand the original object back to the host.
 */
export interface ChannelScope {
  type: 'direct' | 'shared' | 'guild' | 'channel'
  platform: string
  channelId: string
  selfId?: string
  guildId?: string
  userId?: string
}

interface RecordBase {
  platform: string
  selfId: string
  /** `type` is 1 for a direct chat. */
  channel: { id: string; type: number; name?: string }
}

export interface MessageRecord extends RecordBase {
  user: { id: string; name?: string }
  messageId: string
  elements: Element[]
}

/** The model sees `eventType` and `text` alone; other fields are stored as given. */
export interface EventRecord extends RecordBase {
  eventType: string
  text: string
  timestamp?: number
  user?: { id: string }
  guild?: { id: string }
  [extra: string]: unknown
}

export interface Input<Type extends string, Data> {
  id: string
  timestamp: number
  role: 'custom'
  type: Type
  data: Data
}

export type MessageInput = Input<'yesimbot.message', MessageRecord>
export type EventInput = Input<'yesimbot.event', EventRecord>
export type ChannelInput = MessageInput | EventInput

export interface DeliveredNotice extends RecordBase {
  messageId: string
  turnId: string
  text: string
}

/** What the host emits on Koishi's event bus. An input is emitted just before Will decides. */
export interface HostEvents {
  'yesimbot/message'(input: MessageInput): void
  'yesimbot/event'(input: EventInput): void
  'yesimbot/delivered'(notice: DeliveredNotice): void
  /** agentdir-host: `chat-history.clear` has deleted a channel's history. */
  'yesimbot/cleared'(scope: ChannelScope): void
}
