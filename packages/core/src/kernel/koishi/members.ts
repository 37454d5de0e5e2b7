import { messageOf } from '@agentdir/kit'
import { type Context, type Session, Time, type Universal, User } from 'koishi'
import { Lookups } from '../util/lookups'
import { type Caller, channelOf, OPERATOR_AUTHORITY } from './channel'
import type { Log } from './log'

/** The ids of OneBot's group roles, and of the owner and administrators of a QQ guild. */
const ADMIN_ROLES = ['owner', 'admin']
const QQ_GUILD_ADMIN_ROLES = ['4', '2']

/** Discord's permissions Administrator and Manage Server. */
export const DISCORD_ADMIN_BITS = (1n << 3n) | (1n << 5n)
const DISCORD_ROLES_FRESH_MS = 5 * Time.minute

interface DiscordApi {
  getGuild(id: string): Promise<{ owner_id: string; roles: { id: string; permissions: string }[] }>
}

/** Who people are, according to the platform and Koishi's database. */
export class Members {
  /** For each Discord server, the ids of its owner and of its admin roles. */
  private readonly discordAdmins: Lookups<string[]>

  constructor(
    log: Log,
    /** As `<platform>:<id>`. */
    private readonly operators: string[],
  ) {
    this.discordAdmins = new Lookups(DISCORD_ROLES_FRESH_MS, (guild, error) =>
      log.warn('no-roles', { guild, reason: messageOf(error) }),
    )
  }

  /** A Discord message names its sender's roles, but not what they permit. */
  async lookUp(session: Session): Promise<void> {
    if (session.event.platform !== 'discord') return
    const { guildId, bot } = session
    const api: Partial<DiscordApi> | undefined = bot.internal ?? undefined
    if (!guildId || !api?.getGuild) return
    const discord = api as DiscordApi
    await this.discordAdmins.fetch(guildId, async () => {
      const { owner_id, roles } = await discord.getGuild(guildId)
      const admins = roles.filter((role) => BigInt(role.permissions) & DISCORD_ADMIN_BITS)
      return [owner_id, ...admins.map((role) => role.id)]
    })
  }

  /** Only right once Koishi has attached the user, which it has by the time a host sees a message. */
  callerOf(session: Session): Caller {
    const { event, user } = session as Session<'authority'>
    const { platform } = event
    const userId = event.user?.id ?? ''
    const author = { ...event.user, ...event.member }
    const isListed = this.isListed(platform, userId)
    const authority = Math.max(user?.authority ?? 0, isListed ? OPERATOR_AUTHORITY : 0)
    const isAdmin = authority >= OPERATOR_AUTHORITY || this.isGroupAdmin(event)
    return { id: userId, name: author.nick || author.name || userId, isAdmin, authority }
  }

  isOperator(session: Session): boolean {
    return this.callerOf(session).authority >= OPERATOR_AUTHORITY
  }

  /** Whether the configuration names this user as an operator. */
  isListed(platform: string, id: string): boolean {
    return [platform, platform.split(':')[0]].some((it) => this.operators.includes(`${it}:${id}`))
  }

  private isGroupAdmin(event: Universal.Event): boolean {
    const { platform, guildId = '', direct } = channelOf({ event })
    if (direct) return false
    // A slash command meets no middleware, so nothing was looked up. It says what its user may do.
    const permissions = platform === 'discord' && event._data?.d?.member?.permissions
    if (permissions && BigInt(permissions) & DISCORD_ADMIN_BITS) return true
    // Older adapters list roles by id, newer ones as objects.
    const roles: (string | { id: string })[] = event.member?.roles ?? []
    const ids = roles.map((role) => (typeof role === 'string' ? role : role.id))
    const adminIds = platform === 'qqguild' ? QQ_GUILD_ADMIN_ROLES : ADMIN_ROLES
    const onDiscord = platform === 'discord' ? (this.discordAdmins.get(guildId) ?? []) : []
    return (
      ids.some((id) => adminIds.includes(id)) ||
      [event.user?.id ?? '', ...ids].some((id) => onDiscord.includes(id))
    )
  }
}

/**
 * A member for whom something runs while they send no message. Their roles are then unknown and
 * may have been taken away, so they have none. One whom Koishi blocks has the authority 0.
 */
export async function plainMember(
  ctx: Context,
  platform: string,
  { id, name }: Pick<Caller, 'id' | 'name'>,
): Promise<Caller> {
  const user = await ctx.database.getUser(platform, id, ['authority', 'flag'])
  const isBlocked = user && (user.authority < 1 || user.flag & User.Flag.ignore)
  return { id, name, isAdmin: false, authority: isBlocked ? 0 : 1 }
}
