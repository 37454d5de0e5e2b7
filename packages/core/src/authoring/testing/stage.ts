import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { messageOf } from '@agentdir/kit'
import { App, type Context, type Session } from 'koishi'
import type { Features } from '../../features'
import type { Bridges } from '../../features/bridges'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { Config } from '../../kernel/config'
import type { Kernel, StandIns } from '../../kernel/kernel'
import { type Caller, OPERATOR_AUTHORITY } from '../../kernel/koishi/channel'
import { Attachments } from './attachments'
import { BOT_ID, PLATFORM, TestBot } from './bot'
import { type Conversation, Mistake, type Step } from './format'
import { loadPlugins } from './plugins'
import { startOf } from './read'
import { Recorder } from './recorder'
import { type Cue, ScriptedHost } from './scripted-host'
import { ClockedSandbox, NotingLog, stagedDrawing, stagedPages } from './stand-ins'
import type { Texts } from './texts'

/** A test speaks faster than anyone in a group should be answered. */
const NO_LIMIT = Number.MAX_SAFE_INTEGER
/** Will then takes a chance exactly when it is better than even. */
const DICE = 0.5
const DEFAULT_SPEAKER = 'user'

/** Puts core together, as the plugin does. It is handed in, since core itself runs folder tests. */
export type Assemble = (
  ctx: Context,
  config: Config,
  standIns?: StandIns,
) => { kernel: Kernel; features: Features; start(): Promise<void> }

export interface StageOptions {
  assemble: Assemble
  /** The agent's folder, absolute. */
  path: string
  agent: Snapshot
  locale: string
  texts: Texts
  trust?: boolean
  appDir?: string
  /** Shared by the stages of a run, so that only the first has to read the agent's documents. */
  cacheDir?: string
  live?(ctx: Context): void
}

/** A Koishi of its own for one conversation, with a clock that stands still until it is moved. */
export class Stage {
  readonly recorder = new Recorder()
  readonly attachments: Attachments
  now: number
  cue: Cue = { reject: () => undefined }
  /** The cue that each message came with, since it may be answered in a later step. */
  readonly cues = new WeakMap<Session['event'], Cue>()
  ctx!: Context
  kernel!: Kernel
  features!: Features
  bot!: TestBot
  /** Absent in a live test. */
  scriptedHost?: ScriptedHost
  private readonly cleanUps: (() => unknown)[] = []

  constructor(
    readonly test: Conversation,
    readonly options: StageOptions,
  ) {
    this.attachments = new Attachments(options)
    this.now = startOf(test, options.agent.timezone, options.texts)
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
    // Only now, since a bot that runs no folder test has no use for this driver.
    const { database } = await import('./database')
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
    this.seatMembers()
    bot.onSend = (text) => this.recorder.reply(text)
    bot.onJoinAnswer = (outcome) => (this.recorder.scene.joinRequest = outcome)

    await this.startCore()
    await app.lifecycle.flush()
    if (live && !app.get('yesimbot')) throw new Mistake([], texts('not-started'))
    // What was logged while loading belongs to no step.
    this.recorder.cut()
  }

  async close(): Promise<void> {
    for (const cleanUp of this.cleanUps) await cleanUp()
  }

  /** The group has all whom the test names. An operator need not be one of its admins. */
  private seatMembers(): void {
    const { speakers = {}, steps, botRole = 'admin' } = this.test
    const acting = steps.flatMap((step) => step.together ?? step).map(({ from }) => from)
    for (const from of [...Object.keys(speakers), ...acting]) {
      const { id, name } = this.callerOf({ from })
      this.bot.internal.admit(id, name, speakers[id]?.role === 'admin')
    }
    this.bot.internal.admit(BOT_ID, BOT_ID, botRole === 'admin')
  }

  private async startCore(): Promise<void> {
    const { ctx, recorder } = this
    const { assemble, path, agent, trust, live, cacheDir } = this.options
    const name = basename(path)
    const config = Config({
      root: dirname(path),
      only: [name],
      bindings: [{ agent: name }],
      operators: Object.entries(this.test.speakers ?? {}).flatMap(([id, speaker]) =>
        speaker?.role === 'operator' ? `${PLATFORM}:${id}` : [],
      ),
      trusted: trust ? [name] : [],
      rateLimit: { messages: NO_LIMIT, commands: NO_LIMIT },
    } as Config)

    const now = (): number => this.now
    const host = live ? undefined : new ScriptedHost(this)
    const { kernel, features, start } = assemble(ctx, config, {
      now,
      cacheDir,
      random: () => DICE,
      sandbox: new ClockedSandbox(now),
      log: new NotingLog(ctx, (text) => recorder.note(text)),
      host: {
        // A stage keeps nothing, so each one would pay for embedding all the documents again.
        embedder: () => undefined,
        draw: stagedDrawing(this.test.draw),
        ...(host && {
          perform: (channel, task) => host.perform(channel, task),
          ask: async () => host.screen() ?? host.judge(),
          limitsIn: () => [],
        }),
      },
    })
    this.kernel = kernel
    this.features = features
    this.scriptedHost = host
    this.cleanUps.unshift(kernel.stop)
    kernel.turns.hooks.add(ctx, { begin: (turn) => void recorder.turns.push(turn) })
    features.stickers.watchers.add(ctx, ({ name }) => (recorder.scene.stickers ??= []).push(name))
    features.knowledge.watchers.add(ctx, (entries) => {
      const lore = (recorder.scene.lore ??= new Map(agent.lore.map(({ file }) => [file, false])))
      for (const { file } of entries) lore.set(file, true)
    })
    kernel.runs.watchers.add(ctx, ({ name }, { manual }, end) => {
      // One that a command runs is that command's to report.
      if (!manual && agent.schedules.some((schedule) => schedule.name === name))
        recorder.follow(name, end)
      // A broken screening must not pass for one that left the request to people.
      if (name === '(join-request)') recorder.follow('join-request', end)
    })
    if (this.test.pages || !trust) features.web.fetch = stagedPages(this.test.pages)
    if (host) ctx.middleware((session) => host.hear(session))
    await start()
    // Bridges, commands and staged pages stay within this Koishi. The network and programs need trust.
    await kernel.grants.approve({ ...agent, http: [], mcpServers: [] })
    this.addBridges(features.bridges)
    await loadPlugins(ctx, this.test.plugins ?? [], this.options)
  }

  private addBridges(registry: Bridges): void {
    const bridges = new Map<string, Record<string, () => unknown>>()
    for (const [key, value] of Object.entries(this.test.bridges ?? {})) {
      const [, bridge, method] = /^(.+)\.(\w+)$/.exec(key) ?? []
      if (!bridge || !method) {
        throw new Mistake(['bridges', key], this.options.texts('bad-bridge', { key }))
      }
      bridges.set(bridge, { ...bridges.get(bridge), [method]: () => value })
    }
    try {
      for (const [name, methods] of bridges) registry.add(name, methods)
    } catch (error) {
      throw new Mistake(['bridges'], messageOf(error))
    }
  }
}
