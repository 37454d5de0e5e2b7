import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { messageOf } from '@agentdir/kit'
import { App, type Context, type Session } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Caller } from '../../kernel/koishi/channel'
import { openFrontDoor } from '../../kernel/chat/middleware'
import { OPERATOR_AUTHORITY } from '../../kernel/koishi/session'
import { registerCommands } from '../../kernel/commands'
import { Config } from '../../kernel/config'
import { Engine } from '../../kernel/kernel'
import { defineLocales } from '../../kernel/locales'
import { Agentdir } from '../../service'
import { connectToHost, createHost } from '../../yesimbot/connect'
import { TestBot } from './bot'
import { type Conversation, Mistake, type Step } from './format'
import { loadPlugins } from './plugins'
import { startOf } from './read'
import { Recorder } from './recorder'
import { type Cue, ScriptedHost } from './scripted-host'
import type { Texts } from './texts'
import { ClockedSandbox, database, NotingLog } from './world'

/** A test speaks faster than anyone in a group should be answered. */
const NO_LIMIT = Number.MAX_SAFE_INTEGER
/** Will then takes a chance exactly when it is better than even. */
const DICE = 0.5
const DEFAULT_SPEAKER = 'user'

export interface StageOptions {
  /** The agent's folder, absolute. */
  path: string
  agent: Snapshot
  locale: string
  texts: Texts
  trust?: boolean
  appDir?: string
  live?(ctx: Context): void
}

/** A Koishi of its own for one conversation, with a clock that stands still until it is moved. */
export class Stage {
  readonly recorder = new Recorder()
  now: number
  cue: Cue = { reject: () => undefined }
  ctx!: Context
  engine!: Engine
  bot!: TestBot
  private readonly cleanUps: (() => unknown)[] = []

  constructor(
    readonly test: Conversation,
    readonly options: StageOptions,
  ) {
    this.now = startOf(test, options.agent.timezone, options.texts)
  }

  /** Absent in a live test. */
  get scriptedHost(): ScriptedHost | undefined {
    const { host } = this.engine
    return host instanceof ScriptedHost ? host : undefined
  }

  callerOf({ from = DEFAULT_SPEAKER }: Pick<Step, 'from'>): Caller {
    const id = String(from)
    const { name = id, role = 'member' } = this.test.speakers?.[id] ?? {}
    const isOperator = role === 'operator'
    const isAdmin = isOperator || (role === 'admin' && !this.test.direct)
    return { id, name: String(name), isAdmin, authority: isOperator ? OPERATOR_AUTHORITY : 1 }
  }

  async open(): Promise<void> {
    const { locale, live, texts } = this.options
    const baseDir = await mkdtemp(join(tmpdir(), 'agentdir-stage-'))
    this.cleanUps.unshift(() => rm(baseDir, { recursive: true, force: true, maxRetries: 3 }))
    const app = new App({
      prefix: ['/', ''],
      autoAuthorize: ({ userId }: Session) => this.callerOf({ from: userId }).authority,
      delay: { message: 0, character: 0 },
      i18n: { locales: [...new Set([locale, 'en-US', 'zh-CN'])] },
    })
    app.baseDir = baseDir

    const plugins = app.plugin((ctx: Context) => {
      ctx.plugin(TestBot)
      ctx.plugin(database, { path: ':memory:' })
      live?.(ctx)
      ctx.inject(['database'], (inner) => void (this.ctx = inner))
    })
    this.cleanUps.unshift(() => plugins.dispose())
    await app.start()
    await app.lifecycle.flush()
    const [bot] = app.bots
    if (!(bot instanceof TestBot) || !this.ctx) throw new Mistake([], texts('not-started'))
    this.bot = bot
    bot.onSend = (text) => this.recorder.reply(text)

    await this.startEngine()
    await app.lifecycle.flush()
    if (live && !app.get('yesimbot')) throw new Mistake([], texts('not-started'))
    // What was logged while loading belongs to no step.
    this.recorder.cut()
  }

  async close(): Promise<void> {
    for (const cleanUp of this.cleanUps) await cleanUp()
  }

  private async startEngine(): Promise<void> {
    const { ctx, recorder } = this
    const { path, agent, trust, live, texts } = this.options
    const name = basename(path)
    const config = Config({
      root: dirname(path),
      only: [name],
      bindings: [{ agent: name }],
      trusted: trust ? [name] : [],
      rateLimit: { messages: NO_LIMIT, commands: NO_LIMIT },
    } as Config)

    defineLocales(ctx)
    const now = (): number => this.now
    const test = { recorder, texts, cue: () => this.cue }
    const engine = new Engine(
      ctx,
      config,
      live ? createHost : (_, it) => new ScriptedHost(ctx, it, test),
      {
        now,
        random: () => DICE,
        sandbox: new ClockedSandbox(now),
        log: new NotingLog(ctx, (text) => recorder.note(text)),
      },
    )
    this.engine = engine
    this.cleanUps.unshift(() => engine.stop())
    engine.turns.onBegin = (turn) => recorder.turns.push(turn)
    await engine.start()
    // Bridges and commands stay within this Koishi. The network and programs need trust.
    await engine.services.grants.approve({ ...agent, http: [], mcpServers: [] })
    this.addBridges()

    openFrontDoor(ctx, engine, Promise.resolve())
    registerCommands(ctx, engine)
    const host = this.scriptedHost
    if (host) ctx.middleware((session) => host.hear(session))
    else connectToHost(ctx, engine)
    ctx.set('agentdir', new Agentdir(ctx, engine))
    await loadPlugins(ctx, this.test.plugins ?? [], this.options)
  }

  private addBridges(): void {
    const bridges = new Map<string, Record<string, () => unknown>>()
    for (const [key, value] of Object.entries(this.test.bridges ?? {})) {
      const [, bridge, method] = /^(.+)\.(\w+)$/.exec(key) ?? []
      if (!bridge || !method) {
        throw new Mistake(['bridges', key], this.options.texts('bad-bridge', { key }))
      }
      bridges.set(bridge, { ...bridges.get(bridge), [method]: () => value })
    }
    try {
      for (const [name, methods] of bridges) this.engine.services.bridges.add(name, methods)
    } catch (error) {
      throw new Mistake(['bridges'], messageOf(error))
    }
  }
}
