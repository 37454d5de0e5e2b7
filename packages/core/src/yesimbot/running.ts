import type { ModelMessage } from '@agentdir/host-api'
import type { Session } from 'koishi'
import type { Caller } from '../kernel/koishi/channel'
import type { Listener } from '../features/collaboration/listener'
import { ToolBudget } from '../kernel/turn/tool-budget'
import type { Image } from '../kernel/code/images'
import type { CallRecord, DeliveryRecord, TurnRecord } from '../kernel/ledger/records'
import type { Occasion, Turn } from '../kernel/turn/turn'
import type { Ending } from '../kernel/turn/turns'
import { isUnaddressed } from '../kernel/will/policy'

/** A host may go on offering our tools after the agent has gone, and G1 has no limit of its own. */
const BUDGET_WITHOUT_AGENT = 25

/** What is kept of a turn once it is over: enough to record a late failure to send. */
export interface Remains {
  hostTurnId: string
  /** Only for a task, whose outcome someone waits for. */
  running?: Running
  heading: Omit<DeliveryRecord, 'id' | 'kind' | 'error'>
}

/** A member whose message joins a turn. */
export type Joiner = Pick<Occasion, 'session'> & { caller: Caller }

/** One of the host's turns, while it runs. */
export class Running {
  /** Images from tools, to be shown with the model's next step. */
  readonly images: Image[] = []
  /** The ids of inputs that joined and that no step has yet seen. */
  readonly unseen = new Set<string>()
  /** What the model has said, so that it does not say it again. */
  readonly said = new Set<string>()
  /** Calls to the host's tools that are under way, by their ids. */
  readonly hostCalls = new Map<string, CallRecord>()
  readonly toolBudget: ToolBudget
  /** Kept here, since the host's turn outlasts ours when the plugin is disposed. */
  readonly listener?: Listener
  /** The request that awaits its answer, for estimating its cost where none is reported. */
  request?: ModelMessage[]
  delivery: TurnRecord['delivery'] = 'silent'
  /** The messages that are waiting for an answer, the latest last. */
  asked: (Session | undefined)[] = []
  /** How many steps the model has been asked for. */
  steps = 0
  /** Set once the host has been told to end a turn that has waited long enough. */
  isClosing = false
  /** Settles once it is known whether the message that started the turn is to be answered. */
  deciding?: Promise<void>
  /** Resolves when the turn is over. `delivery` may still change after that. */
  readonly ended: Promise<Ending>
  end: (ending: Ending) => void = () => undefined

  constructor(
    readonly id: string,
    /** Absent when no agent serves the channel. */
    readonly turn: Turn | undefined,
    readonly occasion: Occasion,
  ) {
    this.toolBudget = turn?.toolBudget ?? new ToolBudget(BUDGET_WITHOUT_AGENT)
    this.listener = turn?.services.collaboration.listenerOf(turn)
    if (!isUnaddressed(occasion.decision?.reason)) this.asked.push(occasion.session)
    this.ended = new Promise((resolve) => (this.end = resolve))
  }

  join({ caller, session }: Joiner, inputId: string): void {
    this.turn?.join(caller, session)
    this.asked.push(session)
    this.unseen.add(inputId)
    // A new question may well have the same answer.
    this.said.clear()
  }

  /** The worst news stands: one part that failed makes the reply a failed one. */
  noteDelivery(news: 'unconfirmed' | 'delivered' | 'failed'): void {
    const ranks = ['silent', 'unconfirmed', 'delivered', 'failed']
    if (ranks.indexOf(news) > ranks.indexOf(this.delivery)) this.delivery = news
  }

  remains(): Remains | undefined {
    const { turn, id } = this
    return (
      turn && {
        hostTurnId: id,
        heading: { ...turn.heading(), turnId: turn.id },
        running: turn.options.task && this,
      }
    )
  }
}
