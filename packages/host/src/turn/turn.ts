import { randomUUID } from 'node:crypto'
import type * as Api from '@agentdir/host-api'
import { untilAborted, withoutRepeats } from '@agentdir/kit'
import type { ModelMessage } from '@ai-sdk/provider-utils'
import type { Session } from 'koishi'
import { stamp } from '../chat/inputs'
import { wordsOf } from '../chat/recalls'
import { startTyping } from '../chat/send'
import { isReceived } from '../chat/view'
import { Compactor } from '../context/compaction'
import { errorInfo } from '../errors'
import { logFailure, type Registered } from '../host'
import { addUsage, type ModelAnswer, type RequestedToolCall } from '../models/answer'
import { modelOf } from '../models/catalog'
import { ModelError, NoModelError } from '../models/failure'
import { FlaggedRequestError } from '../models/moderation'
import { SettingError } from '../models/problems'
import { messagesIn, type Runtime } from '../runtime'
import type { History } from '../storage/history'
import { hasAnythingToRead } from '../storage/resources'
import { brief, type Briefing } from './briefing'
import { type Notice, notify, Outbox, textOf } from './delivery'
import { readTool } from './read-tool'
import { buildMessages, completeRequest } from './request'
import { runToolCall } from './tool-call'

/** How long an interrupted tool has to hand in its result, before it counts as unanswered. */
const TOOL_GRACE_MS = 200

export interface TurnOrigin {
  /** The latest message that asked for an answer. */
  session?: Session
  /** The engine that started the turn. */
  will?: Registered<Api.WillEngine>
  /** Nothing is sent to the channel. */
  silent?: boolean
}

/** What the chat is told of a failure. */
function noticeOf(cause: unknown): Notice {
  if (cause instanceof SettingError && cause.problem.field) return 'bad-setting'
  if (cause instanceof NoModelError) return 'no-model'
  return cause instanceof FlaggedRequestError ? 'flagged' : 'failed'
}

/** The model calls, tool calls and replies that answer an input and those that join it. */
export class Turn {
  readonly id = randomUUID()
  /** Resolves after `onTurnFinish`, and never rejects. */
  readonly finished: Promise<void>
  private readonly controller = new AbortController()
  private readonly context: Api.TurnContext
  private readonly images = new Map<string, ModelMessage>()
  private readonly outbox: Outbox
  private readonly compactor: Compactor
  private usage?: Api.Usage
  /** The id of the entry that the next output follows. */
  private position?: string
  /** The history as the latest request had it. */
  private seen: readonly Api.AgentEntry[] = []
  private hasUnseenInput = false
  /** The inputs that members have recalled. */
  private readonly withdrawn = new Set<Api.AgentMessage>()
  private closing = false
  private abandoned = false
  private stopTyping?: () => void

  constructor(
    private readonly runtime: Runtime,
    readonly history: History,
    /** The inputs, to which the outputs are added. */
    private readonly messages: Api.AgentMessage[],
    private readonly origin: TurnOrigin,
    previous = Promise.resolve(),
  ) {
    this.context = { ...runtime.hookContext, turnId: this.id, signal: this.controller.signal }
    // A host that stops lets an answer finish that is on its way. A plugin that interrupts does not.
    this.outbox = new Outbox(runtime, history, () => this.context.signal.aborted && !this.abandoned)
    this.compactor = new Compactor(runtime, history, this.context)
    this.finished = previous.then(() => this.run())
  }

  /** Whether an input that joined now would be answered in the channel. */
  get isOpen(): boolean {
    return !this.closing && !this.origin.silent && !this.context.signal.aborted
  }

  join(inputs: Api.AgentMessage[], session = this.origin.session): void {
    this.messages.push(...inputs)
    this.origin.session = session
    // An input is stored before Will decides on it, so a step may have taken it up since.
    this.hasUnseenInput ||= inputs.some((input) => !this.seen.some(({ id }) => id === input.id))
  }

  /** Takes note of recalled inputs, and ends the turn if it has no other. */
  withdraw(isRecalled: (input: Api.AgentMessage) => boolean): void {
    const inputs = this.messages.filter(({ role }) => role === 'custom')
    for (const input of inputs.filter(isRecalled)) this.withdrawn.add(input)
    const isUnasked = inputs.length > 0 && this.withdrawn.size === inputs.length
    if (isUnasked) this.interrupt(new Error('the message was recalled'))
  }

  interrupt(reason?: unknown): void {
    this.controller.abort(reason)
  }

  /** Interrupts, and stores and sends nothing more: another host may be taking over. */
  abandon(): void {
    this.abandoned = true
    this.interrupt(new Error('the host has stopped'))
  }

  private async run(): Promise<void> {
    const { runtime, history, id: turnId } = this
    runtime.running = this
    history.pinned = true
    runtime.publish({ type: 'turn.start', turnId })

    this.showTyping(true)
    const ending = await this.converse().then(
      () => ({ status: 'done' as const, error: undefined }),
      (error: unknown) => this.fail(error),
    )
    this.showTyping(false)
    const result = { turnId, ...ending, messages: this.messages, usage: this.usage }
    runtime.publish({
      type: `turn.${result.status}`,
      turnId,
      usage: this.usage,
      error: ending.error,
    })
    for (const plugin of runtime.plugins) {
      await runtime.attempt(plugin.name, 'onTurnFinish', () =>
        plugin.onTurnFinish?.(result, { ...runtime.hookContext, turnId }),
      )
    }
    const { will } = this.origin
    if (will && result.status === 'done') {
      await runtime.attempt(will.name, 'observe', () => will.plugin.observe?.(result))
    }
    history.pinned = false
    runtime.running = undefined
  }

  private get isUnasked(): boolean {
    return this.runtime.plugins.some(({ isUnasked }) => isUnasked?.())
  }

  /** A turn that nobody asked for may end in silence, so it promises nothing. */
  private showTyping(isTyping: boolean): void {
    const { host, scope } = this.runtime
    if (isTyping && this.origin.session && !this.isUnasked) {
      this.stopTyping ??= startTyping(host, scope)
    }
    if (isTyping) return
    this.stopTyping?.()
    this.stopTyping = undefined
  }

  private async fail(cause: unknown): Promise<Pick<Api.TurnResult, 'status' | 'error'>> {
    this.closing = true
    const { runtime, origin, context } = this
    if (context.signal.aborted)
      return { status: 'aborted', error: errorInfo(context.signal.reason) }

    const isExpected = cause instanceof ModelError || cause instanceof FlaggedRequestError
    const detail = isExpected ? cause.message : cause
    logFailure(runtime.host, 'a turn', runtime.api.id, detail)
    const field = cause instanceof SettingError ? cause.problem.field : undefined
    const isAwaited = !origin.silent && !this.isUnasked
    if (isAwaited) await notify(runtime, noticeOf(cause), origin.session, { field })
    return { status: 'failed', error: { ...errorInfo(cause), cause } }
  }

  private async converse(): Promise<void> {
    const { runtime } = this
    const { signal } = this.context
    const { maxSteps } = runtime.host.config
    let offersRead = hasAnythingToRead(runtime.resources)
    const hostTools = offersRead ? [readTool(runtime.resources)] : []
    const briefing = await untilAborted(signal, brief(runtime, hostTools))

    for (let stepNumber = 0; stepNumber < maxSteps; stepNumber++) {
      // No step could follow the last, so an input that comes during it gets a turn of its own.
      this.closing = stepNumber === maxSteps - 1
      const wantsMore = await this.step(briefing, stepNumber)
      const isAnswered = !wantsMore && !this.hasUnseenInput
      // A stop of the host that came while the answer was on its way has cut nothing off.
      if (isAnswered && this.abandoned) return
      signal.throwIfAborted()
      if (isAnswered) {
        this.closing = true
        return this.outbox.flush()
      }
      // A tool may just have stored the channel's first file.
      if (!offersRead && hasAnythingToRead(runtime.resources)) {
        offersRead = true
        briefing.tools = [readTool(runtime.resources), ...briefing.tools]
      }
    }
    runtime.host.logger.warn('a turn in %s ended at maxSteps (%d)', runtime.api.id, maxSteps)
    await this.outbox.flush()
  }

  /** Resolves to whether there are tool results for the model to read. */
  private async step(briefing: Briefing, stepNumber: number): Promise<boolean> {
    const { runtime, id: turnId } = this
    this.showTyping(true)
    const withdrawn = this.withdrawn.size
    const { content, calls, usage } = await this.ask(briefing, stepNumber)
    this.usage = addUsage(this.usage, usage)
    if (this.withdrawn.size > withdrawn) {
      // It may answer what was recalled, so the model is asked again for those who are left.
      runtime.publish({ type: 'turn.spend', turnId, usage })
      return true
    }
    const { id: messageId, stored } = await this.record({ role: 'assistant', content, usage })
    runtime.publish({ type: 'turn.step', turnId, usage })

    const { silent, session } = this.origin
    if (this.abandoned) throw this.context.signal.reason
    if (!silent) {
      // As on YesImBot, what is sent is the answer as `onAppend` left it.
      const reply = { turnId, messageId, text: textOf(stored), session }
      await this.outbox.send(reply, { isInterim: calls.length > 0 })
    }

    let wantsMore = false
    for (const call of calls) {
      const isTerminal = await this.runTool(call, briefing.tools)
      if (!isTerminal) wantsMore = true
    }
    return wantsMore
  }

  private async ask(briefing: Briefing, stepNumber: number): Promise<ModelAnswer> {
    const { runtime, history, context, images, compactor, messages: own } = this
    const { signal } = context
    signal.throwIfAborted()
    this.hasUnseenInput = false
    const entries = history.unsummarized()
    this.seen = entries
    this.position = history.lastId
    const source = { history, entries, own, images, briefing, stepNumber }
    const request = await untilAborted(signal, buildMessages(runtime, context, source))

    // A plugin's notes for this turn may list what was asked.
    const recalled = [...this.withdrawn].flatMap(wordsOf)
    request.messages = request.messages.map((message) => withoutRepeats(message, recalled))

    // Nothing is paid for before this point, at which a plugin may have ended the turn.
    signal.throwIfAborted()
    const model = modelOf(runtime)
    await compactor.follow(request.window, entries)
    return compactor.client.ask({
      ...briefing,
      model,
      ...completeRequest(source, request),
      conversation: runtime.api.id,
      asked: own.filter(isReceived).map(({ data }) => data.messageId),
      onDelta: () => runtime.publish({ type: 'turn.delta', turnId: this.id }),
    })
  }

  /** Runs a call and stores its result. Resolves to whether the call was terminal. */
  private async runTool(call: RequestedToolCall, tools: Api.AgentTool[]): Promise<boolean> {
    const { runtime, context, messages } = this
    context.signal.throwIfAborted()
    if (tools.some(({ name, waits }) => waits && name === call.toolName)) {
      this.showTyping(false)
      await this.outbox.flush()
    }
    const running = runToolCall(call, { runtime, turn: context, tools, messages })
    const { output, images, terminal } = await untilAborted(context.signal, running, TOOL_GRACE_MS)

    const { toolCallId, toolName } = call
    const result = { type: 'tool-result', toolCallId, toolName, output }
    const { id } = await this.record({ role: 'tool', content: [result] })
    if (images.length > 0) this.images.set(id, { role: 'user', content: images })
    return terminal ?? false
  }

  /** Stores an output behind the one before it, and resolves to its id and what it became. */
  private async record(
    output: Api.ModelMessage & { usage?: Api.Usage },
  ): Promise<{ id: string; stored: Api.AgentMessage[] }> {
    const message = { ...stamp(), ...output }
    if (this.abandoned) return { id: message.id, stored: [] }
    const placement = { after: this.position, turnId: this.id }
    const entries = await this.runtime.store(this.history, message, placement)
    const stored = messagesIn(entries)
    this.messages.push(...stored)
    this.position = entries.at(-1)?.id ?? this.position
    return { id: message.id, stored }
  }
}
