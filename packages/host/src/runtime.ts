import type {
  AgentEntry,
  AgentMessage,
  AgentPlugin,
  AgentRuntime,
  ChannelInput,
  ChannelResources,
  HookContext,
  HookResult,
  RuntimeEvent,
  RuntimeState,
} from '@agentdir/host-api'
import type { Bot } from 'koishi'
import { attachmentsOf } from './chat/attachments'
import { reviseInMemory } from './chat/recalls'
import { hiddenTalk } from './chat/view'
import { errorInfo, runHook } from './errors'
import { emit, type Host } from './host'
import { idOf, type Scope } from './scope'
import { History } from './storage/history'

const DEFAULT_SESSION_KEY = 'default'
const RANKS = { pre: 0, normal: 1, post: 2 }

/** What a runtime needs to know of the turn that is running on it. */
interface RunningTurn {
  id: string
  history: History
  interrupt(reason?: unknown): void
}

function scratchState(): RuntimeState {
  let values: Record<string, unknown> = {}
  return {
    get: () => values,
    set: (next) => void (values = next),
    update: (change) => void (values = change(values)),
  }
}

/** The messages among a history's entries. */
export function messagesIn(entries: readonly AgentEntry[]): AgentMessage[] {
  return entries.flatMap((entry) => (entry.type === 'message' ? [entry.data] : []))
}

/** The plugins that want a channel, with the model and history that they share. */
export class Runtime {
  /** In the order of their hooks. */
  plugins: AgentPlugin[] = []
  model: object
  running?: RunningTurn
  readonly resources: ChannelResources
  /** What plugins are given as their runtime. */
  readonly api: AgentRuntime
  readonly hookContext: HookContext
  private readonly listeners = new Set<(event: RuntimeEvent) => unknown>()
  private ownHistory?: History

  /** Asks every ChannelPlugin, and resolves to nothing if none wants the channel. */
  static async create(host: Host, scope: Scope, bot: Bot): Promise<Runtime | undefined> {
    const runtime = new Runtime(host, scope, bot.sn)
    try {
      await runtime.setUp(bot)
    } catch (error) {
      await runtime.stop()
      throw error
    }
    return runtime.plugins.length > 0 ? runtime : undefined
  }

  private constructor(
    readonly host: Host,
    readonly scope: Scope,
    /** The serial number of the Bot object that the plugins were given. */
    readonly botSn: number,
  ) {
    this.model = host.models.default
    this.resources = host.resources.of(scope)
    this.api = this.createApi()
    const { id, channel, state } = this.api
    this.hookContext = { runtime: { id }, channel, state }
  }

  /** The key of the history that chat messages go to. */
  get sessionKey(): string {
    return this.plugins.find(({ sessionKey }) => sessionKey)?.sessionKey ?? DEFAULT_SESSION_KEY
  }

  get timeZone(): string | undefined {
    return this.plugins.map((plugin) => plugin.timeZone?.()).find(Boolean)
  }

  /** Only the channel's own history and the running turn's stay open. */
  history(sessionKey = this.sessionKey): History {
    const found = this.openHistories.find((history) => history.sessionKey === sessionKey)
    if (found) return found
    const { config, logger } = this.host
    const history = new History(
      this.resources.path,
      sessionKey,
      config.maxContextTokens,
      logger,
      () => hiddenTalk(config.chat.contextMessages),
    )
    // The files may not have caught up yet.
    reviseInMemory(this, history)
    if (sessionKey === this.sessionKey) this.ownHistory = history
    return history
  }

  get openHistories(): History[] {
    return [...new Set([this.running?.history, this.ownHistory])].flatMap((it) => it ?? [])
  }

  publish(event: RuntimeEvent): void {
    const notify = async (listener: (event: RuntimeEvent) => unknown): Promise<unknown> =>
      listener(event)
    for (const listener of [...this.listeners]) {
      notify(listener).catch((error: unknown) => {
        this.host.logger.warn('a listener of %s failed:', event.type, error)
      })
    }
  }

  /** Runs a hook whose failure is logged and passed over. */
  async attempt<T>(plugin: string, hook: string, run: () => HookResult<T>): Promise<T | undefined> {
    try {
      return (await run()) as T | undefined
    } catch (error) {
      this.report(plugin, hook, error)
      return undefined
    }
  }

  /** Hands a value from plugin to plugin. One that returns nothing, or throws, leaves it be. */
  async pipe<T>(
    hook: keyof AgentPlugin,
    initial: T,
    run: (plugin: AgentPlugin, value: T) => HookResult<T>,
  ): Promise<T> {
    let value = initial
    for (const plugin of this.plugins) {
      if (!plugin[hook]) continue
      value = (await this.attempt(plugin.name, hook, () => run(plugin, value))) ?? value
    }
    return value
  }

  report(plugin: string, hook: string, error: unknown): void {
    this.host.logger.warn('plugin "%s" failed in %s:', plugin, hook, error)
    this.publish({ type: 'plugin.error', turnId: this.running?.id, error: errorInfo(error) })
  }

  /** Stores a message as `onAppend` leaves it, and resolves to the entries that it became. */
  async store(
    history: History,
    message: AgentMessage,
    { after, turnId }: { after?: string; turnId?: string } = {},
  ): Promise<AgentEntry[]> {
    const { id, timestamp } = message
    const entries = await this.pipe<AgentEntry[]>(
      'onAppend',
      [{ id, timestamp, type: 'message', data: message }],
      (plugin, value) => plugin.onAppend?.(value, this.hookContext),
    )
    let previous = after
    for (const entry of entries) {
      history.append(entry, previous)
      previous = entry.id
    }
    for (const stored of messagesIn(entries)) {
      this.publish({ type: 'message.appended', turnId, message: stored })
    }
    return entries
  }

  /** Stores an input, then announces it on Koishi's bus. */
  async storeInput(history: History, input: ChannelInput): Promise<AgentMessage[]> {
    const entries = await this.store(history, input)
    this.announce(input)
    return messagesIn(entries)
  }

  announce(input: ChannelInput): void {
    emit(
      this.host,
      input.type === 'yesimbot.message' ? 'yesimbot/message' : 'yesimbot/event',
      input,
    )
  }

  async stop(): Promise<void> {
    for (const plugin of this.plugins.toReversed()) {
      await this.attempt(plugin.name, 'stop', () => plugin.stop?.())
    }
    this.publish({ type: 'agent.stop' })
    this.listeners.clear()
  }

  private async setUp(bot: Bot): Promise<void> {
    for (const { plugin, name } of [...this.host.channelPlugins]) {
      const agentPlugin = await runHook(name, 'setup', () => plugin.setup(this.scope, bot))
      if (agentPlugin) this.plugins.push(agentPlugin)
    }
    this.plugins.sort((a, b) => RANKS[a.enforce ?? 'normal'] - RANKS[b.enforce ?? 'normal'])

    for (const plugin of this.plugins) {
      try {
        await runHook(plugin.name, 'init', () => plugin.init?.(this.api))
      } catch (error) {
        if (!plugin.optional) throw error
        this.host.logger.warn(error)
        this.plugins = this.plugins.filter((other) => other !== plugin)
        this.publish({ type: 'plugin.disabled', error: errorInfo(error) })
        await this.attempt(plugin.name, 'stop', () => plugin.stop?.())
      }
    }
    this.publish({ type: 'agent.init' })
  }

  private createApi(): AgentRuntime {
    const current = (): History => this.running?.history ?? this.history()
    return {
      id: idOf(this.scope),
      rereadsEachTurn: true,
      state: scratchState(),
      channel: {
        subscribe: (topic, listener) => {
          if (topic === 'internal') this.listeners.add(listener)
          return () => void (topic === 'internal' && this.listeners.delete(listener))
        },
      },
      storage: {
        append: (...entries) => entries.forEach((entry) => current().append(entry)),
        read: () => current().read(),
        clear: () => current().clear(),
      },
      getModel: () => this.model,
      setModel: (model) => void (this.model = model),
      interrupt: (reason) => this.running?.interrupt(reason),
      imagesOf: (input) =>
        attachmentsOf(input).flatMap(({ element, address }) =>
          element.type === 'img' ? address : [],
        ),
    }
  }
}
