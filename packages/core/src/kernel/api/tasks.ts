import { callInWords } from '../gate/call-in-words'
import { pageByName, pagingOf, requireType, type TaskPage, type TaskQuery } from '../jobs/paging'
import type { RunRow } from '../jobs/store'
import type { Kernel } from '../kernel'
import type { Caller, Channel } from '../koishi/channel'
import type { TurnRecord } from '../ledger/records'
import { refusal } from '../locales'
import type { Turn } from '../turn/turn'

/** A turn that is running in this process. */
export interface RunningTurn {
  /** Also that of its record in the ledger. */
  id: string
  agent: string
  channel: Channel
  caller?: Caller
  origin: TurnRecord['origin']
  /** The name of the block that started it, or the text of the reminder. */
  task?: string
  startedAt: number
  /** Whether it has been told to stop. */
  stopping: boolean
}

/** A call that waits for a person's yes. */
export interface OpenConfirmation {
  id: string
  turn: RunningTurn
  tool: string
  input: unknown
  /** What the call will do, and its whole input, as the chat was told. */
  text: string
  /** The number that the chat was given. */
  code: string
  expiresAt: number
}

/** One run of a job, such as a schedule or a reminder. `channel` is `<platform>:<id>`. */
export interface TaskRun extends Omit<RunRow, 'job' | 'owner' | 'aliveAt' | 'name' | 'title'> {
  origin: TurnRecord['origin']
  /** The block's own name, or a reminder's member and text. */
  title: string
  /** The block's. Absent for a reminder. */
  name?: string
}

/** The kernel's part of `ctx.agentdir.tasks`: what is running, and what waits for a person. */
export class TurnsApi {
  constructor(
    private readonly kernel: Kernel,
    /** A job whose name means nothing to people. */
    private readonly unnamedJob: string,
  ) {}

  /** Oldest first. */
  turns(): RunningTurn[] {
    return this.kernel.turns.list().map(describeTurn)
  }

  /** Ends a turn as `agentdir.stop` would. It throws if the turn is over. */
  stop(id: string): void {
    const turn = this.kernel.turns.list().find((it) => it.id === id)
    // Nobody in the chat has seen this stop, and what was added to the turn goes unanswered with it.
    if (turn && !turn.stopReason && !turn.isUnasked && turn.transcript.messageCount > 1) {
      void turn.say(turn.i18n('stopped-with-others'))
    }
    if (!this.kernel.turns.stop(id)) throw refusal('no-turn')
  }

  /** Oldest first. */
  confirmations(): OpenConfirmation[] {
    return this.kernel.confirmations.list().map((question) => {
      const { id, turn, tool, input, code, expiresAt } = question
      const text = callInWords(question)
      return { id, turn: describeTurn(turn), tool, input, text, code, expiresAt }
    })
  }

  /** Answers in place of whoever was asked. The chat is told, and the ledger names `by`. */
  async settle(id: string, approved: boolean, by: Caller): Promise<void> {
    requireType('boolean', { approved })
    const found = await this.kernel.confirmations.settleFromOutside(id, approved, by)
    if (!found) throw refusal('no-confirmation')
  }

  /** Latest first. */
  async runs(query?: TaskQuery): Promise<TaskPage<TaskRun>> {
    const {
      agents,
      runs: { store },
    } = this.kernel
    const { items, total } = await pageByName(agents.ids, pagingOf(query), (it) => store.page(it))
    const runs = items.map(({ job, owner, aliveAt, name, title, ...run }): TaskRun => {
      if (name === this.unnamedJob)
        return { ...run, name: undefined, origin: 'reminder', title: title ?? '' }
      return { ...run, name, ...blockOfJob(name) }
    })
    return { items: runs, total }
  }
}

function describeTurn(turn: Turn): RunningTurn {
  const { id, agent, channel, caller, options, startedAt, signal } = turn
  const { origin, name: task } = options
  return {
    id,
    agent: agent.name,
    channel,
    caller,
    origin,
    task,
    startedAt,
    stopping: signal.aborted,
  }
}

/** A job is named as its schedule is, or else like `(feed news)`, or `(member-joined)` for an event. */
function blockOfJob(job: string): Pick<TaskRun, 'origin' | 'title'> {
  const [, kind = 'event', title] = /^\((?:(feed|webhook|trigger) )?(.*)\)$/.exec(job) ?? []
  return title ? { origin: kind as TaskRun['origin'], title } : { origin: 'schedule', title: job }
}
