import { messageOf, type Revision } from '@agentdir/kit'
import type { Element, Fragment, Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import type { Bindings } from '../bindings/bindings'
import { type Channel, channelKey, parentKey } from '../koishi/channel'
import type { Log } from '../koishi/log'
import type { Threads } from '../koishi/threads'
import type { StopReason } from '../ledger/records'
import { Seam } from '../util/seam'
import type { Triggered } from '../will/policy'
import { type Ending, failedWith, type Stoppable } from './host'
import { cutShort, type Recorder } from './recorder'
import { type Cause, Turn, type TurnNeeds } from './turn'

/** A message that was addressed to the agent. */
export interface AddressedMessage {
  text: string
  /** Keeps its images, and gives their addresses. */
  images?(): Promise<string[]>
}

/** Any message of a member, whether or not it is for the agent. */
export interface OverheardMessage {
  id: string
  text: string
}

/** The text of a document that a member sent, or what the model is told in its place. */
export type ReadUpload = { text: string } | { problem: string }

/** Deals with a message, and calls `passOn` once to let the host have it. */
export type Interception = (passOn: () => Promise<Fragment | void>) => Promise<Fragment | void>

/** How a feature takes part in turns. */
export interface TurnHooks {
  /** Adds `rules` to the agent's instructions, and lines to what the model is told holds for now. */
  brief?(agent: Snapshot, channel: Channel): { rules?: string; situation?: string[] }
  /** A message that is no command is on its way to the host. Nothing lets it go on at once. */
  intercept?(session: Session, channel: Channel, agent: Snapshot): Interception | undefined
  /** A message is a command, which runs whatever is done here. */
  commanded?(session: Session, channel: Channel, agent: Snapshot): void
  /** What came of a message that had a trigger's words. */
  triggeredBy?(session: Session): Triggered | undefined
  /** A member has written, and nothing is decided yet. `turn` is the one that it would start. */
  overheard?(turn: Turn, message: OverheardMessage): void
  /** Whether an answer broke off for this message. The agent then takes it up, addressed or not. */
  wasCutBy?(turn: Turn, messageId: string): boolean
  /** The agent is to answer a message. `turn` is the one that it would start. */
  heard?(turn: Turn, addressed?: AddressedMessage): Promise<void>
  begin?(turn: Turn): void
  /** A turn needs a document that a member sent. */
  readUpload?(name: string, bytes: Uint8Array): Promise<ReadUpload>
  /** Members have recalled or edited messages, in any channels. */
  revised?(revisions: Revision<Element>[]): Promise<void>
  /**
   * Asked before each step, for text that changes from turn to turn. It is put at the end and stays
   * there until the turn is over, so give only what is new. It is not kept in the history.
   */
  note?(turn: Turn): Promise<string | undefined>
}

interface Parts extends TurnNeeds {
  bindings: Bindings
  threads: Threads
  recorder: Recorder
  log: Log
  stillSending(): Stoppable[]
  /** Turns that wait for a member to stop writing. */
  notBegun(): Stoppable[]
}

/** Makes turns, and follows those that are running. Each of these leaves a record in the ledger. */
export class Turns {
  readonly hooks = new Seam<TurnHooks>()
  private readonly running = new Set<Turn>()
  private readonly onChange: () => void

  constructor(private readonly parts: Parts) {
    // Fetched once, since a context makes a stack trace each time that it is asked for `emit`.
    const emit = parts.ctx.emit.bind(parts.ctx)
    this.onChange = () => emit('agentdir/changed', 'turns')
  }

  /**
   * Nothing when no agent serves the channel. It counts as running once it is given to `begin`.
   * `takenBy` names the agent that has the input already, and keeps it in spite of a rebind.
   */
  create(where: Channel, cause: Cause, takenBy?: string): Turn | undefined {
    const { bindings, threads } = this.parts
    const channel = threads.withParent(where)
    const bound = bindings.agentFor(channel)
    const agent = bound && takenBy ? bindings.agentIn(channel, takenBy) : bound
    const binding = bindings.find(channel)?.source
    return agent && new Turn(this.parts, { ...cause, agent, channel, binding })
  }

  intercept(session: Session, channel: Channel, agent: Snapshot): Interception | undefined {
    for (const hooks of this.hooks.all) {
      const interception = hooks.intercept?.(session, channel, agent)
      if (interception) return interception
    }
    return undefined
  }

  noteCommand(session: Session, channel: Channel, agent: Snapshot): void {
    for (const hooks of this.hooks.all) hooks.commanded?.(session, channel, agent)
  }

  overhear(turn: Turn, message: OverheardMessage): void {
    for (const hooks of this.hooks.all) hooks.overheard?.(turn, message)
  }

  async hear(turn: Turn, addressed?: AddressedMessage): Promise<void> {
    for (const hooks of this.hooks.all) await hooks.heard?.(turn, addressed)
  }

  list(): Turn[] {
    return [...this.running]
  }

  begin(turn: Turn): Turn {
    this.running.add(turn)
    this.parts.recorder.begin(turn)
    for (const hooks of this.hooks.all) hooks.begin?.(turn)
    this.onChange()
    return turn
  }

  finish(turn: Turn, ending: Ending): void {
    if (!this.running.delete(turn)) return
    turn.end()
    this.onChange()
    const { cut, limit } = turn.allowance
    const where = { agent: turn.agent.name, channel: turn.channel.channelId }
    if (cut > 0) this.parts.log.warn('reply-cut', { ...where, cut, limit })
    this.parts.recorder.finish(turn, ending)
  }

  /** Records a turn that was due, and will not begin. `notice` is what its member is told. */
  forgo(turn: Turn, why: Pick<Ending, 'error' | 'cutOff'> = {}, notice: Element[] = []): void {
    this.running.add(turn)
    this.parts.recorder.begin(turn)
    turn.notePost(notice)
    this.finish(turn, { outcome: 'aborted', delivery: 'silent', ...why })
  }

  /**
   * Runs a turn that has no model. It is recorded as done and silent, unless `endingOf` says
   * otherwise of the result; or as failed, if `work` throws.
   */
  async run<T>(
    turn: Turn,
    work: () => Promise<T>,
    endingOf?: (result: T) => Partial<Ending>,
  ): Promise<T> {
    this.begin(turn)
    try {
      const result = await work()
      this.finish(turn, { outcome: 'done', delivery: 'silent', ...endingOf?.(result) })
      return result
    } catch (error) {
      this.finish(turn, failedWith(messageOf(error)))
      throw error
    }
  }

  /** False if no such turn is running. */
  stop(id: string): boolean {
    return this.stopWhere((turn) => turn.id === id, 'stopped') > 0
  }

  /** Stops what runs in a channel and its threads, and returns how many turns that was. */
  stopIn(channel: Channel, reason: StopReason): number {
    const key = channelKey(channel)
    const isHere = (turn: Stoppable): boolean =>
      [channelKey(turn.channel), parentKey(turn.channel)].includes(key)
    return this.stopWhere(isHere, reason)
  }

  stopOf(agents: string[]): void {
    for (const turn of this.running) if (agents.includes(turn.agent.name)) this.stop(turn.id)
  }

  abortAll(): void {
    for (const turn of this.running) this.finish(turn, cutShort(turn))
  }

  private stopWhere(matches: (turn: Stoppable) => boolean, reason: StopReason): number {
    const { notBegun, stillSending } = this.parts
    const turns = [...new Set([...notBegun(), ...this.running, ...stillSending()])].filter(matches)
    for (const turn of turns) turn.stop(reason)
    if (turns.length > 0) this.onChange()
    return turns.length
  }
}
