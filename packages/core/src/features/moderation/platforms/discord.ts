import { messageOf } from '@agentdir/kit'
import { type Bot, Time } from 'koishi'
import { DISCORD_ADMIN_BITS } from '../../../kernel/koishi/members'
import type { Group, Person } from './group'

interface Member {
  user: { id: string; username: string; global_name?: string | null; bot?: boolean }
  nick?: string | null
  roles: string[]
}

/** Koishi's adapter has no mute and no search of its own, and drops the owner of a server. */
interface DiscordApi {
  getGuild(id: string): Promise<{ owner_id: string; roles: { id: string; permissions: string }[] }>
  getGuildMember(guild: string, user: string): Promise<Member>
  listGuildMembers(guild: string, params: { limit: number }): Promise<Member[]>
  searchGuildMembers(guild: string, params: { query: string; limit: number }): Promise<Member[]>
  modifyGuildMember(guild: string, user: string, changes: object): Promise<unknown>
  getChannelMessage(
    channel: string,
    id: string,
  ): Promise<{ author: Member['user']; content: string }>
}

/** The most that Discord gives in one answer. */
const limit = 1000
/** Anything else would become a part of the request's path. */
const SNOWFLAKE = /^\d{1,19}$/

/** A Discord server, as seen from one of its channels. */
export function discordGroup(bot: Bot, guildId: string, channelId: string): Group {
  const api: DiscordApi = bot.internal

  async function peopleOf(members: Member[]): Promise<Person[]> {
    const { owner_id, roles } = await api.getGuild(guildId)
    const admins = roles.filter((role) => BigInt(role.permissions) & DISCORD_ADMIN_BITS)
    return members.map(({ user, nick, roles: held }) => {
      // Everyone has the role that has the server's id.
      const isAdmin = admins.some(({ id }) => id === guildId || held.includes(id))
      const rank = user.id === owner_id ? 'owner' : isAdmin ? 'admin' : 'member'
      const names = [nick, user.global_name, user.username].flatMap((name) => name || [])
      return { id: user.id, names, role: user.bot ? 'bot' : rank }
    })
  }

  return {
    longestMuteMs: 28 * Time.day,
    async member(id) {
      const found = SNOWFLAKE.test(id) && (await api.getGuildMember(guildId, id).catch(ifUnknown))
      return found ? (await peopleOf([found]))[0] : undefined
    },
    // The search needs no privileged intent, and reaches all of a large server.
    members: async (query) =>
      peopleOf(
        await (query
          ? api.searchGuildMembers(guildId, { query, limit })
          : api.listGuildMembers(guildId, { limit })),
      ),
    async message(id) {
      const found =
        SNOWFLAKE.test(id) && (await api.getChannelMessage(channelId, id).catch(ifUnknown))
      if (!found) return undefined
      const { id: authorId, username, bot: isBot } = found.author
      const author: Person = { id: authorId, names: [username], role: isBot ? 'bot' : 'member' }
      return { author, text: found.content }
    },
    // It depends on the order of roles and on each channel's overrides, and Discord says so plainly.
    allows: async () => true,
    isDenial: (error) => messageOf(error).startsWith('[403]'),
    mute(id, ms) {
      // The limit goes by Discord's clock, which may be behind ours.
      const end = Date.now() + Math.min(ms, this.longestMuteMs - Time.minute)
      const until = ms > 0 ? new Date(end).toISOString() : null
      return api.modifyGuildMember(guildId, id, { communication_disabled_until: until })
    },
  }
}

/** The adapter puts the status into the message, and nowhere else. */
function ifUnknown(error: Error): undefined {
  if (!error.message.startsWith('[404]')) throw error
  return undefined
}
