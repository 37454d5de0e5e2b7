import { randomUUID } from 'node:crypto'
import { Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { refusesForBudget } from './budget'
import { channelKey } from '../koishi/channel'
import type { Asked } from '../../features/collaboration/collaboration'
import type { DecisionRecord } from '../ledger/records'
import type { Turn } from '../turn/turn'
import type { Holds } from '../bindings/holds'
import { pack, unpack } from '../will/packed'
import {
  decide,
  type Heard,
  INITIAL_STATE,
  isUnaddressed,
  noteReply,
  type WillState,
} from '../will/policy'

const MAX_CHANNELS = 10_000

/** `turn.place` would do, but is a hash, and most messages need it for nothing else. */
function keyOf({ agent, channel }: Turn): string {
  return [agent.name, channelKey(channel)].join('/')
}

/** Applies the reply policy to live channels: it keeps their state, and records each decision. */
export class Decider {
  private readonly states = new LRUCache<string, string>({ max: MAX_CHANNELS })
  private readonly toldOfLoop = new LRUCache<string, true>({ max: 100, ttl: 10 * Time.minute })

  constructor(
    private readonly holds: Holds,
    private readonly perMemberPerMinute: number,
    private readonly onAddressed: (turn: Turn) => void,
  ) {}

  /** `turn` is the one that the message would start. `images` keeps those of a request. */
  async decide(turn: Turn, message: Heard, images?: Asked['images']): Promise<DecisionRecord> {
    const { agent, channel, services, startedAt: now } = turn
    let draw: number | undefined
    const before = this.stateOf(turn)
    const decision = decide(message, before, {
      will: agent.will,
      timezone: agent.timezone,
      now,
      random: () => (draw = services.random()),
      perMemberPerMinute: this.perMemberPerMinute,
      hold: this.holds.on(channel)?.kind,
    })
    if (decision.state !== before) this.keep(turn, decision.state)

    // Nobody asked for an unaddressed remark, so nobody needs telling that there will be none.
    const wasAsked = !isUnaddressed(decision.reason)
    const isOverBudget = decision.speak && (await refusesForBudget(turn, { notify: wasAsked }))
    if (decision.speak && wasAsked) this.onAddressed(turn)
    if (decision.reason === 'loop') await this.explainLoop(turn, message)
    const record: DecisionRecord = {
      ...turn.heading(),
      id: randomUUID(),
      kind: 'decision',
      message,
      speak: decision.speak && !isOverBudget,
      reason: isOverBudget ? 'budget' : decision.reason,
      draw,
    }
    services.ledger.write(record)
    if (record.speak) {
      await services.collaboration.hear(turn, wasAsked ? { text: message.text, images } : undefined)
    }
    return record
  }

  noteReply(turn: Turn): void {
    this.keep(turn, noteReply(this.stateOf(turn), turn.services.now()))
  }

  /** A keen player can reach the limit too, and must not think that the bot has died. */
  private async explainLoop(turn: Turn, { senderId }: Heard): Promise<void> {
    const key = `${turn.place}:${senderId}`
    if (this.toldOfLoop.has(key)) return
    this.toldOfLoop.set(key, true)
    await turn.say(turn.i18n('taking-a-break'))
  }

  private stateOf(turn: Turn): WillState {
    const packed = this.states.get(keyOf(turn))
    return packed ? unpack(packed) : INITIAL_STATE
  }

  private keep(turn: Turn, state: WillState): void {
    this.states.set(keyOf(turn), pack(state))
  }
}
