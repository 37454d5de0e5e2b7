import { randomInt, randomUUID } from 'node:crypto'
import { type Context, type Element, h } from 'koishi'
import { LRUCache } from 'lru-cache'
import { type Caller, type Channel, channelKey } from '../koishi/channel'
import type { ApprovalRecord } from '../ledger/records'
import type { Turn } from '../turn/turn'
import { KeyedLock } from '../util/keyed-lock'
import { type AskedCall, callInWords } from './call-in-words'
import { type Approvers, isAmong } from './permissions'

/** Nobody should approve what they cannot see in full. This much fits one message everywhere. */
const MAX_SHOWN_CHARS = 1500
const MAX_PER_TURN = 10
const MAX_PER_CHANNEL = 3

declare module 'koishi' {
  interface Events {
    /** A call in this channel now waits for a person's answer. */
    'agentdir/confirmation-opened'(channel: Channel): void
  }
}

export interface Question extends AskedCall {
  approvers: Approvers
  signal: AbortSignal
}

export interface OpenQuestion extends Question {
  id: string
  code: string
  expiresAt: number
  /** The question in the chat, which an answer may quote. */
  messageIds: string[]
  /** Whether a bare "yes" could be meant for an earlier question, which this one has replaced. */
  needsCode: boolean
  /** Those who have been told that they cannot settle it. */
  refused: Set<string>
  settle(approval: ApprovalRecord): void
}

/** Calls that wait for a person's yes. They live in memory only, so a restart denies them. */
export class Confirmations {
  private readonly pending = new Set<OpenQuestion>()
  private readonly outcomes = new WeakMap<Turn, ApprovalRecord[]>()
  private readonly recentlyDenied = new LRUCache<string, true>({ max: 1000 })
  private readonly locks = new KeyedLock()

  constructor(
    private readonly ctx: Context,
    readonly timeoutMs: number,
  ) {}

  list(): OpenQuestion[] {
    return [...this.pending]
  }

  /** An answer that the chat has not seen, and so is told of. False if the question is not open. */
  async settleFromOutside(id: string, approved: boolean, by: Caller): Promise<boolean> {
    const pending = this.list().find((open) => open.id === id)
    if (!pending) return false
    const { turn, tool, code } = pending
    const outcome = approved ? 'approved' : 'declined'
    // Begun first, so that it comes before whatever the call goes on to say.
    const telling = turn.say(turn.i18n(`confirm.operator-${outcome}`, { tool, code }))
    pending.settle({ outcome, by })
    await telling
    return true
  }

  in(channel: Channel): OpenQuestion[] {
    if (this.pending.size === 0) return []
    const key = channelKey(channel)
    return [...this.pending].filter(({ turn }) => channelKey(turn.channel) === key)
  }

  /** A turn asks one question at a time, and none after a no: code must not wear people down. */
  ask(question: Question): Promise<ApprovalRecord> {
    const { turn, signal } = question
    return this.locks.run(turn.id, async () => {
      const earlier = this.outcomes.get(turn) ?? []
      const denial = earlier.find(({ outcome }) => outcome !== 'approved')
      if (denial) return denial
      if (signal.aborted) return { outcome: 'stopped' }
      if (earlier.length >= MAX_PER_TURN || !this.canAsk(question))
        return { outcome: 'undelivered' }
      const approval = await this.put(question)
      this.outcomes.set(turn, [...earlier, approval])
      return approval
    })
  }

  /** One member must not be able to use up the channel's room for questions. */
  private canAsk({ turn: { caller, channel }, approvers }: Question): boolean {
    const open = this.in(channel)
    if (!caller) return open.length < MAX_PER_CHANNEL
    if (open.some(({ turn }) => turn.caller?.id === caller.id)) return false
    // In a direct chat there is nobody else to ask.
    const othersCan = !channel.direct && open.length < MAX_PER_CHANNEL
    return othersCan || isAmong(approvers.who, caller, channel.platform)
  }

  private async put(question: Question): Promise<ApprovalRecord> {
    const { turn, signal } = question
    if (JSON.stringify(question.input).length > MAX_SHOWN_CHARS) return { outcome: 'undelivered' }

    let resolve: OpenQuestion['settle'] = () => undefined
    const settled = new Promise<ApprovalRecord>((done) => (resolve = done))
    const settle = (approval: ApprovalRecord): void => {
      this.close(pending)
      resolve(approval)
    }
    const key = channelKey(turn.channel)
    const pending: OpenQuestion = {
      ...question,
      id: randomUUID(),
      code: this.newCode(turn.channel),
      expiresAt: turn.now() + this.timeoutMs,
      messageIds: [],
      needsCode: this.recentlyDenied.has(key),
      refused: new Set(),
      settle,
    }
    const stop = (): void => settle({ outcome: 'stopped' })
    const timer = setTimeout(() => settle({ outcome: 'expired' }), this.timeoutMs)
    signal.addEventListener('abort', stop)
    this.pending.add(pending)
    this.ctx.emit('agentdir/changed', 'confirmations')
    try {
      // Some adapters confirm no message that they send, so the question stands either way.
      const delivery = await turn.say(this.wording(pending))
      if (delivery.delivered) pending.messageIds = delivery.messageIds
      this.ctx.emit('agentdir/confirmation-opened', turn.channel)
      const approval = await settled
      if (approval.outcome !== 'approved')
        this.recentlyDenied.set(key, true, { ttl: Math.ceil(this.timeoutMs) })
      return approval
    } finally {
      this.close(pending)
      clearTimeout(timer)
      signal.removeEventListener('abort', stop)
    }
  }

  private close(pending: OpenQuestion): void {
    if (this.pending.delete(pending)) this.ctx.emit('agentdir/changed', 'confirmations')
  }

  private wording(question: OpenQuestion): Element[] {
    const { turn, approvers, code } = question
    const { who, name } = approvers
    const kind = name ? 'one' : who.includes('admin') ? 'admin' : 'listed'
    const params = { name, code, seconds: this.timeoutMs / 1000 }
    return [h.text(`${callInWords(question)}\n`), ...turn.i18n(`confirm.ask-${kind}`, params)]
  }

  private newCode(channel: Channel): string {
    const code = String(randomInt(1000, 10_000))
    return this.in(channel).some((other) => other.code === code) ? this.newCode(channel) : code
  }
}

export function maySettle({ approvers, turn }: OpenQuestion, caller: Caller): boolean {
  return isAmong(approvers.who, caller, turn.channel.platform)
}
