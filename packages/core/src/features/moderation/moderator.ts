import { messageOf } from '@agentdir/kit'
import type { Bot, Context } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { botOf } from '../../kernel/koishi/bots'
import { OPERATOR_AUTHORITY } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'
import type { JoinRequests } from '../applicants'
import { Authority, type AuthorityParts } from './authority'
import { type Action, type Group, groupOf, type Person } from './platforms'
import { describe, memberNamed } from './whom'

export type ModeratorParts = AuthorityParts & Pick<Kernel, 'members'>

export interface Place {
  bot: Bot
  guildId: string
  group: Group
}

/** What stops an action whoever asks. Members are told under `agentdir.moderation`. */
const OBSTACLES = {
  direct: 'this is a direct chat, which has no members to act on',
  unsupported: 'this platform does not let the bot act on members; OneBot and Discord do',
  'no-right': 'the bot lacks the right for this on the platform',
}

const ROLES = { owner: "the group's owner", admin: 'an admin', bot: 'a bot', member: undefined }

/** The checks around every action on a member, and the words for what goes wrong. */
export class Moderator {
  readonly authority: Authority
  private readonly told = new WeakSet<Turn>()

  constructor(
    private readonly ctx: Context,
    private readonly parts: ModeratorParts,
    readonly joinRequests: JoinRequests,
  ) {
    this.authority = new Authority(parts)
  }

  /** Does some work in the turn's group, and explains the platform's errors. */
  async inGroup<T>(
    turn: Turn,
    action: Action | 'members',
    work: (place: Place) => Promise<T>,
  ): Promise<T> {
    const { agent, channel } = turn
    if (action === 'members') this.authority.requireGrant(turn)
    else this.authority.check(turn, action)
    const { direct, guildId } = channel
    if (direct || !guildId) return this.stop(turn, 'direct', action)
    const bot = botOf(this.ctx, channel)
    const group = bot && groupOf(bot, channel)
    if (!group) return this.stop(turn, 'unsupported', action)
    try {
      return await work({ bot, guildId, group })
    } catch (error) {
      if (error instanceof ToolError || error instanceof Refusal) throw error
      if (group.isDenial(error)) return this.stop(turn, 'no-right', action)
      const where = { agent: agent.name, channel: channel.channelId }
      this.parts.log.warn('moderation-failed', { ...where, action, reason: messageOf(error) })
      throw new ToolError('the platform refused, or did not answer. Say so; do not retry.')
    }
  }

  /** The member who is meant, if the action may be done to them now. */
  async target(turn: Turn, action: Action, { group }: Place, written: string): Promise<Person> {
    const person = await memberNamed(group, written)
    await this.vet(turn, action, group, person)
    return person
  }

  async vet(turn: Turn, action: Action, group: Group, person: Person): Promise<void> {
    this.authority.check(turn, action, person.id)
    if (action === 'recall' && person.id === turn.channel.selfId) return
    const shield = ROLES[person.role] ?? (await this.standingOf(turn.channel.platform, person.id))
    if (shield) {
      throw new ToolError(`${describe(person)} is ${shield}, and is never acted on. Do not retry.`)
    }
    if (!(await group.allows())) await this.stop(turn, 'no-right', action)
  }

  /** What Koishi knows of someone, and the platform does not. */
  private async standingOf(platform: string, id: string): Promise<string | undefined> {
    if (botOf(this.ctx, { platform, selfId: id })) return ROLES.bot
    const user = await this.ctx.database.getUser(platform, id, ['authority'])
    const isOperator =
      this.parts.members.isListed(platform, id) || (user?.authority ?? 0) >= OPERATOR_AUTHORITY
    return isOperator ? 'an operator of the bot' : undefined
  }

  /** The member is told by us, since a model or a script might claim success or say nothing. */
  private async stop(turn: Turn, obstacle: keyof typeof OBSTACLES, action: string): Promise<never> {
    const reason = OBSTACLES[obstacle]
    const { agent, channel, options, session } = turn
    const key = obstacle === 'no-right' && channel.platform === 'discord' ? action : undefined
    const path = key ? `moderation.discord.${key}` : `moderation.${obstacle}`
    if (!session || options.origin === 'trigger') {
      const { log } = this.parts
      const where = { agent: agent.name, channel: channel.channelId }
      log.warn('moderation-failed', { ...where, action, reason: log.text(path) })
      throw new ToolError(`nothing was done: ${reason}. Do not retry.`)
    }
    if (!this.told.has(turn)) {
      this.told.add(turn)
      await turn.say(turn.i18n(path))
    }
    throw new ToolError(`nothing was done: ${reason}. The chat has been told. Do not retry.`)
  }
}
