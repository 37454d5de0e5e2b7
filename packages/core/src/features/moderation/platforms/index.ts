import type { Bot } from 'koishi'
import type { Channel } from '../../../kernel/koishi/channel'
import { discordGroup } from './discord'
import type { Group } from './group'
import { oneBotGroup } from './onebot'

export type { Action, Group, Person } from './group'

/** Nothing where the platform has no way to tell a member's role and to act on them. */
export function groupOf(bot: Bot, { platform, channelId, guildId }: Channel): Group | undefined {
  if (!guildId) return undefined
  if (platform === 'discord') return discordGroup(bot, guildId, channelId)
  // The adapter's bot for QQ guilds has the same `internal`, but cannot mute.
  const isOneBot = bot.internal?.getGroupMemberInfo && 'muteGuildMember' in bot
  return isOneBot ? oneBotGroup(bot, guildId) : undefined
}
