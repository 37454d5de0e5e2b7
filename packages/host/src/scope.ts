import type { ChannelScope, EventRecord } from '@agentdir/host-api'

/** Koishi's `Channel.Type`, a const enum that a bundler cannot import. */
export const ChannelType = { TEXT: 0, DIRECT: 1 }

/** A channel, with the bot that serves it. */
export interface Scope extends ChannelScope {
  selfId: string
}

/** Where a message or an event belongs. */
export type Target = Pick<EventRecord, 'platform' | 'selfId' | 'channel' | 'guild' | 'user'>

export function scopeOf({ platform, selfId, channel, guild, user }: Target): Scope {
  const isDirect = channel.type === ChannelType.DIRECT
  return {
    type: isDirect ? 'direct' : 'shared',
    platform,
    channelId: channel.id,
    selfId,
    ...(guild?.id && { guildId: guild.id }),
    ...(isDirect && user?.id && { userId: user.id }),
  }
}

export function targetOf({ type, platform, selfId, channelId }: Scope): Target {
  const { DIRECT, TEXT } = ChannelType
  return { platform, selfId, channel: { id: channelId, type: type === 'direct' ? DIRECT : TEXT } }
}

/** What tells one channel from another. A group is the same whichever bot serves it. */
export function identityOf({ type, platform, selfId = '', channelId }: ChannelScope): string[] {
  if (type === 'direct') return ['direct', platform, selfId, channelId]
  return ['shared', platform, channelId]
}

/** What plugins and the log call a channel. */
export function idOf(scope: ChannelScope): string {
  return identityOf(scope).join(':')
}

/** Unambiguous, although platforms and ids may hold any separator. */
export function keyOf(scope: ChannelScope): string {
  return JSON.stringify(identityOf(scope))
}
