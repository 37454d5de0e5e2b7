import type { AgentMessage, EventRecord, PostOptions, WillEngine } from '@agentdir/host-api'
import type { Session } from 'koishi'
import { eventInput, receivedInput, sentNote, type SentRecord } from '../chat/inputs'
import { catchUp, isRecalled, reviseInMemory } from '../chat/recalls'
import { currentBot } from '../chat/send'
import { Compactor } from '../context/compaction'
import type { Host, Registered } from '../host'
import { messagesIn, Runtime } from '../runtime'
import type { Scope } from '../scope'
import type { History } from '../storage/history'
import { eraseChannel } from '../storage/retention'
import { Turn, type TurnOrigin } from '../turn/turn'
import { JobQueue } from './job-queue'
import type { UnwantedChannels } from './unwanted'
import { chooseWill } from './will'

export type CompactOutcome = 'compacted' | 'unchanged' | 'busy'

class AgentBusyError extends Error {
  override name = 'AgentBusyError'
}

/** Takes a channel's inputs one at a time, keeps its runtime current, and starts its turns. */
export class Channel {
  private readonly jobs: JobQueue
  private runtime?: Runtime
  /** Chosen at the runtime's first message, since a WillPlugin matches on a session. */
  private will?: Registered<WillEngine>
  /** The latest turn, until it is over. */
  private turn?: Turn
  /** Set while a command is having the history summarized. */
  private compaction?: AbortController
  private stale = false
  private closed = false

  constructor(
    private readonly host: Host,
    /** As the plugins were last given it. */
    public scope: Scope,
    private readonly unwanted: UnwantedChannels,
    onUnused: () => void,
  ) {
    this.jobs = new JobQueue(
      () => this.runtime || onUnused(),
      () => this.runtime?.publish({ type: 'turn.awaited', turnId: this.turn?.id }),
    )
  }

  /** Resolves to whether the message led to a turn, once that turn is over. */
  async receive(scope: Scope, session: Session): Promise<boolean> {
    const turn = await this.jobs.add(
      () => this.isBusyFor(scope),
      () => this.takeMessage(scope, session),
    )
    await turn?.finished
    return turn !== undefined
  }

  async post(scope: Scope, event: EventRecord, options: PostOptions): Promise<void> {
    const { trigger = true, ifBusy = 'defer', sessionKey } = options
    const mustWait = (): boolean => {
      if (!trigger || ifBusy === 'reject') return false
      return ifBusy === 'join' ? this.isBusyFor(scope, sessionKey) : this.turn !== undefined
    }
    const started = await this.jobs.add(mustWait, () => this.takeEvent(scope, event, options))
    await started?.finished
  }

  /** Notes in the history what a plugin sent. */
  async note(scope: Scope, sent: SentRecord, sessionKey?: string): Promise<void> {
    const store = async (runtime?: Runtime): Promise<void> => {
      await runtime?.store(runtime.history(sessionKey), await sentNote(sent, runtime.resources))
    }
    const warn = (error: unknown): void => {
      if (this.host.diskFaults.isRepeat('a sent message', error)) return
      this.host.logger.warn('a sent message was not noted:', error)
    }

    if (this.runtime && (this.turn || this.serves(scope))) return store(this.runtime).catch(warn)
    // Not awaited, since the sender may be a `setup` or `init` that this job has to wait for.
    this.jobs
      .add(
        () => false,
        async () => store(await this.runtimeFor(scope)),
      )
      .catch(warn)
  }

  /** The history that chat messages go to, unless no plugin wants the channel. */
  history(scope: Scope): Promise<History | undefined> {
    return this.jobs.add(
      () => false,
      async () => (await this.runtimeFor(scope))?.history(),
    )
  }

  /** Does not wait for a running turn, since one of its tools may be what is asking. */
  compact(scope: Scope): Promise<CompactOutcome> {
    const compact = async (): Promise<CompactOutcome> => {
      if (this.turn) return 'busy'
      const runtime = await this.runtimeFor(scope)
      if (!runtime) return 'unchanged'
      this.compaction = new AbortController()
      const compactor = new Compactor(runtime, runtime.history(), this.compaction)
      const changed = await compactor.compactAll().finally(() => (this.compaction = undefined))
      return changed ? 'compacted' : 'unchanged'
    }
    return this.jobs.add(() => false, compact)
  }

  /** Ends the running turn, and deletes all that the host has stored of this channel. */
  erase(scope: Scope): Promise<void> {
    this.turn?.interrupt(new Error('the history is being cleared'))
    return this.jobs.add(
      () => this.turn !== undefined,
      async () => {
        await this.stopRuntime()
        await eraseChannel(this.host.resources.of(scope).path)
      },
    )
  }

  /** Brings what is in memory up to date with the recalls and edits. */
  revise(): void {
    const where = { host: this.host, scope: this.scope }
    this.turn?.withdraw((input) => isRecalled(where, input))
    for (const history of this.runtime?.openHistories ?? []) {
      reviseInMemory(where, history)
    }
  }

  /** Has the next turn summarize anew what the history in `folder` still holds. */
  forgetSummary(folder: string): void {
    this.runtime?.openHistories.find((history) => history.folder === folder)?.forgetSummary()
    this.refresh()
  }

  /** Frees the channel's memory, unless a turn is using it. */
  unload(): void {
    if (!this.turn) this.refresh()
  }

  /** Stops the plugins as soon as no turn runs. The next input sets them up anew. */
  refresh(): void {
    this.stale = true
    void this.jobs.add(
      () => this.turn !== undefined,
      async () => (this.stale ? this.stopRuntime() : undefined),
    )
  }

  close(): void {
    this.closed = true
    this.turn?.abandon()
    this.compaction?.abort()
    this.refresh()
  }

  /** Whether the plugins were set up for this bot, and knew all that `scope` says. */
  private serves(scope: Scope): boolean {
    if (!this.runtime || this.stale) return false
    const { selfId, guildId, userId } = this.runtime.scope
    const knewAll = (scope.guildId ?? guildId) === guildId && (scope.userId ?? userId) === userId
    const { botSn } = this.runtime
    return knewAll && scope.selfId === selfId && this.host.bots.some(({ sn }) => sn === botSn)
  }

  /** Whether there is a turn that an input could not join, and so has to outwait. */
  private isBusyFor(scope: Scope, sessionKey = this.runtime?.sessionKey): boolean {
    if (!this.turn) return false
    return !this.serves(scope) || !this.turn.isOpen || this.turn.history.sessionKey !== sessionKey
  }

  private async stopRuntime(): Promise<void> {
    const { runtime } = this
    this.runtime = this.will = undefined
    await runtime?.stop()
  }

  /** Resolves to nothing if no plugin wants the channel, or the host has stopped. */
  private async runtimeFor(scope: Scope): Promise<Runtime | undefined> {
    if (this.closed) return undefined
    if (this.turn || this.serves(scope)) return this.runtime

    const bot = currentBot(this.host, scope)
    const complete = await this.complete(scope)
    if (this.unwanted.has(complete)) return undefined
    await this.stopRuntime()
    this.scope = complete
    this.stale = false
    this.runtime = await Runtime.create(this.host, complete, bot)
    if (!this.runtime && !this.stale) this.unwanted.add(complete)
    return this.closed ? undefined : this.runtime
  }

  /** Fills in what a `post` left out, since plugins may choose their channels by it. */
  private async complete(scope: Scope): Promise<Scope> {
    const known = { ...this.scope, ...scope }
    if (known.type === 'direct' || known.guildId) return known
    const { database } = this.host.ctx
    const row = await database.getChannel(scope.platform, scope.channelId, ['guildId'])
    return row?.guildId ? { ...known, guildId: row.guildId } : known
  }

  private async takeMessage(scope: Scope, session: Session): Promise<Turn | undefined> {
    const runtime = await this.runtimeFor(scope)
    if (!runtime) return undefined
    const will = (this.will ??= await chooseWill(this.host, runtime.scope, session))

    const history = runtime.history()
    const input = await receivedInput(this.host, session, runtime.resources)
    // A recall may overtake its message, before that is stored or while it is.
    if (isRecalled(runtime, input)) return undefined
    const stored = await runtime.storeInput(history, input)
    if (catchUp(runtime, input)) this.revise()
    const decision = await runtime.attempt(will.name, 'decide', () =>
      will.plugin.decide(input, { activeTurnId: this.turn?.id ?? null }),
    )
    if (decision !== 'trigger' || this.closed || isRecalled(runtime, input)) return undefined

    if (!this.turn?.isOpen) return this.startTurn(runtime, history, stored, { session, will })
    this.turn.join(stored, session)
    return this.turn
  }

  /** Resolves to the turn that the event started, if it started one. */
  private async takeEvent(
    scope: Scope,
    event: EventRecord,
    { trigger = true, ifBusy, delivery, sessionKey, session, answers }: PostOptions,
  ): Promise<Turn | undefined> {
    const where = `${scope.platform}:${scope.channelId}`
    if (trigger && ifBusy === 'reject' && this.turn) throw new AgentBusyError(`${where} is busy`)
    const runtime = await this.runtimeFor(scope)
    if (this.closed) return undefined
    if (!runtime) throw new Error(`no plugin wants the channel ${where}`)

    const history = runtime.history(sessionKey)
    const stored = await this.storeEvent(runtime, history, event, answers)
    if (!trigger || this.closed) return undefined

    const silent = delivery === 'silent'
    if (!this.turn?.isOpen) return this.startTurn(runtime, history, stored, { silent, session })
    this.turn.join(stored, session)
    return undefined
  }

  /** Resolves to the inputs of the event's turn. Messages that end the history speak for themselves. */
  private async storeEvent(
    runtime: Runtime,
    history: History,
    event: EventRecord,
    inputIds: string[] = [],
  ): Promise<AgentMessage[]> {
    const input = eventInput(event)
    const messages = inputIds.length > 0 ? messagesIn(history.unsummarized()) : []
    const answered = messages.filter(({ id }) => inputIds.includes(id))
    if (answered.length === 0 || answered.at(-1) !== messages.at(-1)) {
      return [...answered, ...(await runtime.storeInput(history, input))]
    }
    runtime.announce(input)
    return answered
  }

  private startTurn(
    runtime: Runtime,
    history: History,
    inputs: AgentMessage[],
    origin: TurnOrigin,
  ): Turn {
    // There is a previous turn only if it began to finish while this input was being taken.
    const turn = new Turn(runtime, history, inputs, origin, this.turn?.finished)
    this.turn = turn
    runtime.publish({ type: 'turn.queued', turnId: turn.id })
    void turn.finished.then(() => {
      if (this.turn === turn) this.turn = undefined
      this.jobs.resume()
    })
    return turn
  }
}
