import { resolve } from 'node:path'
import { type Context, Time } from 'koishi'
import { type AgentEntry, Registry } from './agents/registry'
import { reportLoad } from './agents/report'
import type { Snapshot } from './agents/snapshot'
import { type Binding, Bindings } from './bindings/bindings'
import { KnownChannels } from './bindings/known'
import type { Channel } from './koishi/channel'
import { type Arrivals, arrivalsOf } from './chat/incoming'
import { Members } from './koishi/members'
import { CommandPace } from './chat/pace'
import { Threads } from './koishi/threads'
import type { Config } from './config'
import type { Host } from './turn/host'
import { Scheduler } from '../features/schedules/scheduler'
import { Visits } from './bindings/visits'
import { createServices, type Services, type StandIns } from './services'
import { type SettingKind, Settings, TOPIC_OF_SETTING } from './koishi/settings'
import { type Occasion, Turn } from './turn/turn'
import { Turns } from './turn/turns'
import { Decider } from './reply/decider'
import { Holds } from './bindings/holds'

/** How soon a change that another process made in the database applies here. */
const REFRESH_MS = 10 * Time.second

declare module 'koishi' {
  interface Events {
    /** An agent's folder was loaded, reloaded or removed. */
    'agentdir/agent-updated'(name: string): void
    'agentdir/bindings-updated'(): void
  }
}

/** Core as its outer parts see it: which agent serves where, and turns to work in. */
export class Engine {
  readonly host: Host
  readonly services: Services
  readonly agents: Registry
  readonly bindings: Bindings
  readonly known: KnownChannels
  readonly holds: Holds
  readonly pace: CommandPace
  readonly decider: Decider
  readonly threads: Threads
  readonly members: Members
  readonly arrivals: Arrivals
  readonly turns: Turns
  stopped = false
  readonly settings: Settings
  readonly visits: Visits
  readonly scheduler: Scheduler
  readonly root: string

  constructor(
    private readonly ctx: Context,
    config: Config,
    createHost: (ctx: Context, engine: Engine) => Host,
    standIns: StandIns = {},
  ) {
    // Fetched once, since a context makes a stack trace each time that it is asked for `emit`.
    const emit = ctx.emit.bind(ctx)
    this.turns = new Turns(() => emit('agentdir/changed', 'turns'))
    this.root = resolve(ctx.baseDir, config.root)
    this.host = createHost(ctx, this)
    this.settings = new Settings(ctx, (kind) => this.followSetting(kind))
    this.services = createServices(ctx, config, this, standIns)

    const { log, now, sandbox } = this.services
    this.arrivals = arrivalsOf(ctx)
    this.threads = new Threads(log)
    this.members = new Members(log, config.operators)
    this.bindings = new Bindings(this.settings, config.bindings)
    this.known = new KnownChannels(ctx, this)
    this.holds = new Holds(this.settings, now)
    this.pace = new CommandPace(config.rateLimit.commands)
    this.decider = new Decider(this.holds, config.rateLimit.messages, (turn) =>
      this.noteVisit(turn),
    )
    this.visits = new Visits(ctx, now)
    this.scheduler = new Scheduler(ctx, this, config.scheduleConcurrency)
    this.agents = new Registry({
      ...config,
      root: this.root,
      sandbox,
      onChange: (name, entry, before) => this.followAgent(name, entry, before),
      onError: (error) => log.unexpected(`cannot follow ${this.root}`, error),
    })
  }

  async start(): Promise<void> {
    const { ctx, agents, bindings, settings, services } = this
    ctx.setInterval(() => {
      settings.refresh().catch((error) => services.log.unexpected('cannot read settings', error))
    }, REFRESH_MS)
    await settings.refresh()
    await agents.open()
    if (this.stopped) return
    for (const name of bindings.agents()) if (!agents.get(name)) this.warnOfMissing(name)
  }

  async stop(): Promise<void> {
    const { sandbox, spend, ledger, mcp } = this.services
    this.stopped = true
    this.arrivals.noteReload()
    this.turns.abortAll()
    this.services.knowledge.close()
    await Promise.all([
      this.agents.close(),
      sandbox.dispose(),
      mcp.close(),
      spend.close(),
      ledger.close(),
    ])
  }

  bindingOf(channel: Channel): Binding | undefined {
    return this.bindings.find(this.threads.withParent(channel))
  }

  /** A channel whose agent does not load has none: another agent must not take over its talk. */
  agentFor(channel: Channel): Snapshot | undefined {
    const name = this.bindingOf(channel)?.agent
    return name === undefined ? undefined : this.agents.get(name)?.snapshot
  }

  /**
   * Nothing when no agent serves the channel. It counts as running once `turns` has begun it.
   * `takenBy` names the agent that has the input already, and keeps it in spite of a rebind.
   */
  newTurn(place: Channel, occasion: Occasion, takenBy?: string): Turn | undefined {
    const channel = this.threads.withParent(place)
    const bound = this.agentFor(channel)
    const agent = bound && takenBy ? this.agents.get(takenBy)?.snapshot : bound
    const binding = this.bindings.find(channel)?.source
    return agent && new Turn(this.services, { ...occasion, agent, channel, binding })
  }

  /** Notes that an agent was spoken to in a channel, so that its schedules may reach it. */
  noteVisit({ agent, channel }: Turn): void {
    this.visits
      .note(agent.name, channel)
      .catch((error) => this.report('cannot note a channel', error))
  }

  /** Logs a failure of background work. After a stop, that fails for want of the database, as it should. */
  report(what: string, error: unknown): void {
    if (!this.stopped) this.services.log.unexpected(what, error)
  }

  private followSetting(kind: SettingKind): void {
    const { variables, mcp } = this.services
    if (kind === 'binding') {
      this.ctx.emit('agentdir/bindings-updated')
      this.releaseOutdatedTurns()
    }
    if (kind === 'variable') variables.noteValues()
    if (kind === 'grant' || kind === 'variable') mcp.follow(this.agents.snapshots())
    this.ctx.emit('agentdir/changed', TOPIC_OF_SETTING[kind])
  }

  private followAgent(name: string, entry?: AgentEntry, before?: AgentEntry): void {
    const { log, grants, mcp } = this.services
    mcp.follow(this.agents.snapshots())
    this.releaseOutdatedTurns()
    reportLoad(log, name, entry, before)
    this.services.knowledge.update(name, entry?.snapshot)
    if (!entry && this.bindings.agents().has(name)) this.warnOfMissing(name)
    const pending = entry?.snapshot ? grants.pending(entry.snapshot) : []
    if (pending.length > 0) {
      log.warn('pending', { agent: name, names: pending.map((request) => request.name).join(', ') })
    }
    this.ctx.emit('agentdir/agent-updated', name)
    this.ctx.emit('agentdir/changed', 'agents')
    this.ctx.emit('agentdir/changed', 'files')
  }

  /** A turn keeps its snapshot, so one that waited on would keep an edit from the next message. */
  private releaseOutdatedTurns(): void {
    this.services.collaboration.release((turn) => this.agentFor(turn.channel) !== turn.agent)
  }

  private warnOfMissing(agent: string): void {
    this.services.log.warn('no-such-agent', { agent, root: this.root })
  }
}
