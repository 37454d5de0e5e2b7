import { randomUUID } from 'node:crypto'
import { Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import type { Holds } from '../bindings/holds'
import type { Visits } from '../bindings/visits'
import type { Ledger } from '../ledger/ledger'
import type { DecisionRecord } from '../ledger/records'
import type { Turn } from '../turn/turn'
import type { AddressedMessage, Turns } from '../turn/turns'
import {
  decide,
  type Heard,
  howAddressed,
  INITIAL_STATE,
  isUnaddressed,
  noteReply,
  type WillState,
} from '../will/policy'
import type { TokenBudget } from './budget'

const MAX_CHANNELS = 10_000

interface Parts {
  random(): number
  perMemberPerMinute: number
  holds: Holds
  visits: Visits
  budget: TokenBudget
  ledger: Ledger
  turns: Turns
}

/** Applies the reply policy to live channels: it keeps their state, and records each decision. */
export class Decider {
  private readonly states = new LRUCache<string, WillState>({ max: MAX_CHANNELS })
  private readonly toldOfLoop = new LRUCache<string, true>({ max: 100, ttl: 10 * Time.minute })

  constructor(private readonly parts: Parts) {}

  /** `turn` is the one that the message would start. `images` keeps the message's. */
  async decide(
    turn: Turn,
    message: Heard,
    images?: AddressedMessage['images'],
  ): Promise<DecisionRecord> {
    const { random, perMemberPerMinute, holds, visits, budget, ledger, turns } = this.parts
    const { agent, channel, startedAt: now } = turn
    let draw: number | undefined
    const before = this.stateOf(turn)
    const decision = decide(message, before, {
      will: agent.will,
      timezone: agent.timezone,
      now,
      random: () => (draw = random()),
      perMemberPerMinute,
      hold: holds.on(channel)?.kind,
    })
    if (decision.state !== before) this.states.set(turn.place, decision.state)

    // Nobody asked for an unaddressed remark, so nobody needs telling that there will be none.
    const wasAsked = !isUnaddressed(decision.reason)
    const isOverBudget = decision.speak && (await budget.refuses(turn, { notify: wasAsked }))
    if (decision.speak && wasAsked) visits.noteSoon(turn)
    if (decision.reason === 'loop' && howAddressed(message, before, { will: agent.will, now })) {
      await this.explainLoop(turn, message)
    }
    const record: DecisionRecord = {
      ...turn.heading(),
      id: randomUUID(),
      kind: 'decision',
      message,
      speak: decision.speak && !isOverBudget,
      reason: isOverBudget ? 'budget' : decision.reason,
      draw,
    }
    ledger.write(record)
    if (record.speak) await turns.hear(turn, wasAsked ? { text: message.text, images } : undefined)
    return record
  }

  noteReply(turn: Turn): void {
    this.states.set(turn.place, noteReply(this.stateOf(turn), turn.now()))
  }

  /** A keen player can reach the limit too, and must not think that the bot has died. */
  private async explainLoop(turn: Turn, { senderId }: Heard): Promise<void> {
    const key = `${turn.place}:${senderId}`
    if (this.toldOfLoop.has(key)) return
    this.toldOfLoop.set(key, true)
    await turn.say(turn.i18n('taking-a-break'))
  }

  private stateOf(turn: Turn): WillState {
    return this.states.get(turn.place) ?? INITIAL_STATE
  }
}
