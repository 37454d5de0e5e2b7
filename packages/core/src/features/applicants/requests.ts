import { head, messageOf } from '@agentdir/kit'
import type { Bot, Context, Session } from 'koishi'
import { botOf } from '../../kernel/koishi/bots'
import type { Channel } from '../../kernel/koishi/channel'
import type { Log } from '../../kernel/koishi/log'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { ToolError } from '../../kernel/util/tool-errors'
import type { Applicant, ApplicantStore, JoinRequest } from './store'

const MAX_ANSWER_CHARS = 1000
export const MAX_REASON_CHARS = 100

/** QQ puts a group's question before the applicant's words, in one text. */
const QUESTION = '问题：'
const ANSWER = '\n答案：'

export interface Verdict {
  approve: boolean
  /** Shown to an applicant who is declined. */
  reason?: string
}

interface OneBotApi {
  getGroupSystemMsg?(): Promise<{ join_requests?: { request_id: number; checked: boolean }[] }>
}

/** What the applicant wrote. OneBot's adapter parses that as markup, so its own event is read. */
export function wordsOf({ event, content }: Session): Pick<JoinRequest, 'question' | 'answer'> {
  const text = head(String(event._data?.comment ?? content ?? ''), MAX_ANSWER_CHARS)
  const cut = text.startsWith(QUESTION) ? text.indexOf(ANSWER) : -1
  if (cut < 0) return { question: '', answer: text.trim() }
  return {
    question: text.slice(QUESTION.length, cut).trim(),
    answer: text.slice(cut + ANSWER.length).trim(),
  }
}

/** The requests that wait in each group, and the way to answer them. */
export class JoinRequests {
  private readonly lock = new KeyedLock()

  constructor(
    private readonly ctx: Context,
    private readonly store: ApplicantStore,
    private readonly log: Log,
  ) {}

  /** Without those that a person has answered in the platform's own app. */
  async waitingIn(channel: Channel): Promise<Applicant[]> {
    const open = await this.store.openIn(channel)
    const answered = new Set<string>()
    for (const selfId of new Set(open.map((it) => it.selfId))) {
      for (const id of await this.answeredIds(botOf(this.ctx, { ...channel, selfId })))
        answered.add(id)
    }
    // NapCat's flag is the request's id, and LLOneBot's has that among its parts.
    const isAnswered = ({ flag }: Applicant): boolean =>
      flag.split('|').some((it) => answered.has(it))
    for (const { memberId, flag } of open.filter(isAnswered)) {
      await this.store.close(channel, { memberId, flag })
    }
    return open.filter((it) => !isAnswered(it))
  }

  /** Throws a ToolError unless the platform has taken the verdict. */
  answer(channel: Channel, applicant: Applicant, { approve, reason }: Verdict): Promise<void> {
    const { id, selfId, memberId, flag } = applicant
    return this.lock.run(id, async () => {
      const waiting = await this.waitingIn(channel)
      if (!waiting.some((it) => it.id === id && it.flag === flag)) {
        throw new ToolError('this request waits no more: it was answered already. Do not retry.')
      }
      try {
        const bot = botOf(this.ctx, { ...channel, selfId })
        if (!bot) throw new Error(`the bot ${selfId} is not there`)
        await bot.handleGuildMemberRequest(flag, approve, approve ? undefined : reason)
      } catch (error) {
        this.log.warn('applicants.refused', {
          channel: channel.channelId,
          reason: messageOf(error),
        })
        throw new ToolError(
          'the platform did not take the answer: the request may have lapsed, or the bot is no admin of this group. Say so; do not retry.',
        )
      }
      await this.store.close(channel, { memberId, flag })
    })
  }

  /** NapCat reports success for a request that is answered already, so it is asked first. */
  private async answeredIds(bot: Bot | undefined): Promise<string[]> {
    const api: OneBotApi | undefined = bot?.internal ?? undefined
    // Not every OneBot program has this action. All requests then count as waiting.
    const listed = await api?.getGroupSystemMsg?.().catch(() => undefined)
    return (listed?.join_requests ?? []).flatMap((it) => (it.checked ? String(it.request_id) : []))
  }
}
