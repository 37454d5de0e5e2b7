import type { AgentEntry, ModelMessage } from '@agentdir/host-api'
import type { Session } from 'koishi'
import type { Image } from '../kernel/code/images'
import type { Kernel } from '../kernel/kernel'
import type { Caller } from '../kernel/koishi/channel'
import type { CallRecord, DeliveryRecord, TurnRecord } from '../kernel/ledger/records'
import type { Ending } from '../kernel/turn/host'
import { ToolBudget } from '../kernel/turn/tool-budget'
import type { Cause, Turn } from '../kernel/turn/turn'
import { isUnaddressed } from '../kernel/will/policy'
import { TurnNotes } from './notes'
import { StrayCalls } from './stray-calls'

/** A host may go on offering our tools after the agent has gone, and G1 has no limit of its own. */
const BUDGET_WITHOUT_AGENT = 25

/** What is kept of a turn once it is over: enough to record a late failure to send. */
export interface EndedTurn {
  hostTurnId: string
  /** Only for a task, whose outcome someone waits for. */
  running?: HostTurn
  heading: Omit<DeliveryRecord, 'id' | 'kind' | 'error'>
}

/** A member whose message joins a turn. */
export type Joiner = Pick<Cause, 'session'> & { caller: Caller }

/** One of the host's turns, while it runs. */
export class HostTurn {
  /** Images from tools, to be shown with the model's next step. */
  readonly images: Image[] = []
  readonly notes = new TurnNotes()
  /** The ids of inputs that joined and that no step has yet seen. */
  readonly unseen = new Set<string>()
  /** The history as the latest step had it. */
  seen: readonly AgentEntry[] = []
  /** The same, as the host wrote it out for the model. */
  shown: readonly ModelMessage[] = []
  /** Calls to the host's tools that are under way, by their ids. */
  readonly hostCalls = new Map<string, CallRecord>()
  readonly strayCalls = new StrayCalls()
  readonly toolBudget: ToolBudget
  /** What the model was last sent, until it answers: to estimate a cost that is not reported. */
  unanswered?: ModelMessage[]
  /** Whether the host has reported a call that was no step, as it then does one that is cut off. */
  reportsSpend = false
  delivery: TurnRecord['delivery'] = 'silent'
  /** The messages that are waiting for an answer, the latest last. */
  asked: (Session | undefined)[] = []
  /** How many steps the model has been asked for. */
  steps = 0
  /** Set once the host has been told to end a turn that has waited long enough. */
  isClosing = false
  /** Resolves when the turn is over. `delivery` may still change after that. */
  readonly ended: Promise<Ending>
  end: (ending: Ending) => void = () => undefined

  constructor(
    readonly id: string,
    /** Absent when no agent serves the channel. */
    readonly turn: Turn | undefined,
    readonly cause: Cause,
    /** Kept here, since the host's turn outlasts ours when the plugin is disposed. */
    readonly kernel: Kernel | undefined,
    /** Settles once it is known whether the message that started the turn is to be answered. */
    readonly deciding?: Promise<void>,
  ) {
    this.toolBudget = turn?.toolBudget ?? new ToolBudget(BUDGET_WITHOUT_AGENT)
    if (!isUnaddressed(cause.decision?.reason) && !turn?.isUnasked) {
      this.asked.push(cause.session, ...(cause.later ?? []))
    }
    this.ended = new Promise((resolve) => (this.end = resolve))
    // A turn that is kept after its end must not keep the history.
    void this.ended.then(() => (this.seen = this.shown = []))
  }

  /** A task's turn has rights of its own, and a turn that is ending would not answer. */
  get isClosedToMembers(): boolean {
    return Boolean(this.turn?.options.task || this.turn?.stopReason) || this.isClosing
  }

  /** A step is about to be shown this history. */
  see(entries: readonly AgentEntry[]): void {
    this.seen = entries
    for (const id of this.unseen) if (this.hasSeen(id)) this.unseen.delete(id)
  }

  hasSeen(inputId: string): boolean {
    return this.seen.some((entry) => entry.type === 'message' && entry.data.id === inputId)
  }

  join({ caller, session }: Joiner, inputId: string): void {
    this.turn?.join(caller, session)
    this.asked.push(session)
    // An input is stored before Will decides on it, so a step may have taken it up since.
    if (!this.hasSeen(inputId)) this.unseen.add(inputId)
    // A new question may well have the same answer.
    this.turn?.said.clear()
  }

  /** The worst news stands: one part that failed makes the reply a failed one. */
  noteDelivery(news: 'unconfirmed' | 'delivered' | 'failed'): void {
    const ranks = ['silent', 'unconfirmed', 'delivered', 'failed']
    if (ranks.indexOf(news) > ranks.indexOf(this.delivery)) this.delivery = news
  }

  afterEnd(): EndedTurn | undefined {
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
