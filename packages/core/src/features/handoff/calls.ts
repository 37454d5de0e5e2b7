import { head, messageOf, oneLine } from '@agentdir/kit'
import { type Context, h, Time } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { botOf } from '../../kernel/koishi/bots'
import { channelKey, MAX_NAME_CHARS } from '../../kernel/koishi/channel'
import { reachableOperators, writeTo } from '../../kernel/koishi/operators'
import type { Turn } from '../../kernel/turn/turn'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'
import { groupOf } from '../moderation'

/** So that one member cannot use up the hour's calls at once. */
const MEMBER_PAUSE_MS = 15 * Time.minute
const MAX_ADMINS = 10

export type CallParts = Pick<Kernel, 'now' | 'log' | 'config' | 'grants'>

interface Reached {
  to: 'admins' | 'operators'
  count: number
}

interface Call {
  at: number
  /** Whose hour it counts against: one group's admins, or one agent's operators. */
  line: string
  memberId?: string
}

/** Calls people for agents, no more often than the operator approved. */
export class Calls {
  private recent: Call[] = []
  private readonly lock = new KeyedLock()

  constructor(
    private readonly ctx: Context,
    private readonly parts: CallParts,
  ) {}

  /** Throws unless the question got to someone. */
  async make(turn: Turn, question: string): Promise<Reached> {
    const { agent, caller, options } = turn
    this.parts.grants.require(agent, 'calling a person', ({ kind }) => kind === 'hand-off')
    if (options.scratch)
      throw new Refusal('a trial calls nobody. Say that nobody was told.', 'unavailable')
    if (!question.trim())
      throw new ToolError('"question" is blank. Say what a person is needed for.')
    const facts = {
      agent: agent.name,
      who: caller && `${asText(head(caller.name, MAX_NAME_CHARS))} (${caller.id})`,
      question: asText(question),
    }

    return this.lock.run(turn.place, async () => {
      // Looked at first, since a list of members is a heavy request.
      this.checkRate(turn, turn.place)
      const admins = agent.handoff?.to === 'admins' ? await this.findAdmins(turn) : []
      if (admins.length === 0) return this.lock.run(agent.id, () => this.tellOperators(turn, facts))

      const mentions = admins.flatMap((id) => [h.at(id), h.text(' ')])
      const sent = await turn.say([...mentions, ...turn.i18n(textFor(turn, 'admins'), facts)])
      if (!sent.delivered) throw nobodyTold('the message could not be sent')
      this.count(turn, turn.place)
      return { to: 'admins', count: admins.length }
    })
  }

  private async findAdmins({ channel }: Turn): Promise<string[]> {
    const { log } = this.parts
    const bot = botOf(this.ctx, channel)
    try {
      const people = (bot && (await groupOf(bot, channel)?.members())) ?? []
      return people
        .filter(({ role }) => role === 'owner' || role === 'admin')
        .filter(({ id }) => !botOf(this.ctx, { ...channel, selfId: id }))
        .slice(0, MAX_ADMINS)
        .map(({ id }) => id)
    } catch (error) {
      log.warn('handoff.no-admins', { channel: channel.channelId, reason: messageOf(error) })
      return []
    }
  }

  private async tellOperators(
    turn: Turn,
    facts: Record<string, string | undefined>,
  ): Promise<Reached> {
    const { config, log } = this.parts
    this.checkRate(turn, turn.agent.id)
    const text = log.text(textFor(turn, 'operators'), {
      ...facts,
      channel: channelKey(turn.channel),
    })
    let count = 0
    for (const operator of await reachableOperators(this.ctx, config.operators)) {
      const reason = await writeTo(operator, text)
      if (reason) log.warn('handoff.not-told', { user: operator.account, reason })
      else count++
    }
    if (count === 0) {
      log.warn('handoff.nobody', { text })
      throw nobodyTold('no admin or operator could be reached')
    }
    this.count(turn, turn.agent.id)
    return { to: 'operators', count }
  }

  private checkRate({ agent, caller }: Turn, line: string): void {
    const now = this.parts.now()
    this.recent = this.recent.filter(({ at }) => now - at < Time.hour)
    const calls = this.recent.filter((call) => call.line === line)
    const own = caller && calls.findLast(({ memberId }) => memberId === caller.id)
    if (own && now - own.at < MEMBER_PAUSE_MS) {
      throw new Refusal(
        'people were called for this member a short while ago, so this question was not passed on. Say so; do not retry.',
        'limit',
      )
    }
    if (calls.length < (agent.handoff?.perHour ?? 0)) return
    throw new Refusal(
      'people were called too often in the last hour, so this question was not passed on. Say so; do not retry.',
      'limit',
    )
  }

  private count({ caller }: Turn, line: string): void {
    this.recent.push({ at: this.parts.now(), line, memberId: caller?.id })
  }
}

function textFor({ caller }: Turn, to: Reached['to']): string {
  return `handoff.${to}.${caller ? 'for-member' : 'unasked'}`
}

function nobodyTold(why: string): ToolError {
  return new ToolError(`nobody was told, since ${why}. Say so; do not retry.`)
}

/** One line, so that it cannot pass for words of ours. Discord and QQ read their tags out of text. */
function asText(text: string): string {
  return oneLine(text).replace(/<(?=@|qqbot-)/g, '<\u200b')
}
