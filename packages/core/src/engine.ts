import { join, resolve } from 'node:path'
import { Sandbox } from '@agentdir/sandbox'
import { type Context, Time } from 'koishi'
import { type AgentEntry, Registry } from './agents/registry'
import { reportLoad } from './agents/report'
import type { Snapshot } from './agents/snapshot'
import { type Binding, Bindings } from './bindings/bindings'
import { Spend } from './budget/spend'
import type { Channel } from './channel'
import { Arrivals } from './chat/arrivals'
import { Members } from './chat/members'
import { Threads } from './chat/threads'
import { Collaboration } from './collaboration'
import { type Config, operatorRules } from './config'
import { DocumentKinds } from './documents/kinds'
import { DocumentStore } from './documents/store'
import { Overflow } from './gate/overflow'
import { Grants } from './grants/grants'
import { variablesOf } from './grants/requests'
import { Variables } from './grants/variables'
import { SHARED_MODULES } from './guest/programs'
import type { Host } from './host'
import { Knowledge } from './knowledge'
import { Ledger } from './ledger/ledger'
import { Log } from './log'
import { McpServers } from './mcp/servers'
import { Bridges } from './outside/bridges'
import { Confirmations } from './permissions/confirmations'
import { ReminderStore } from './reminders/store'
import { Scheduler } from './schedules/scheduler'
import { Visits } from './schedules/visits'
import type { Services } from './services'
import { Settings, TOPIC_OF_SETTING } from './settings'
import { StateStore } from './state/store'
import { type Occasion, Turn } from './turn'
import { Turns } from './turns'
import { Decider } from './will/decide'
import { Holds } from './will/holds'

/** How soon a change that another process made in the database applies here. */
const REFRESH_MS = 10 * Time.second

declare module 'koishi' {
  interface Events {
    /** An agent's folder was loaded, reloaded or removed. */
    'agentdir/agent-updated'(name: string): void
    'agentdir/bindings-updated'(): void
  }
}

/** What a test puts in the place of the real thing. */
type StandIns = Partial<Pick<Services, 'now' | 'random' | 'sandbox' | 'log'>>

/** Core as its outer parts see it: which agent serves where, and turns to work in. */
export class Engine {
  readonly host: Host
  readonly services: Services
  readonly agents: Registry
  readonly bindings: Bindings
  readonly holds: Holds
  readonly decider: Decider
  readonly threads: Threads
  readonly members: Members
  readonly arrivals = new Arrivals()
  readonly turns = new Turns(() => this.ctx.emit('agentdir/changed', 'turns'))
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
    this.root = resolve(ctx.baseDir, config.root)
    this.host = createHost(ctx, this)
    this.settings = new Settings(ctx, (kind) => {
      if (kind === 'binding') ctx.emit('agentdir/bindings-updated')
      if (kind === 'binding') this.releaseOutdatedTurns()
      if (kind === 'variable') this.services.variables.noteValues()
      if (kind === 'grant' || kind === 'variable') this.services.mcp.follow(this.snapshots())
      ctx.emit('agentdir/changed', TOPIC_OF_SETTING[kind])
    })
    this.services = this.createServices(config, standIns)

    const { log, now, sandbox } = this.services
    this.threads = new Threads(log)
    this.members = new Members(log, config.operators)
    this.bindings = new Bindings(this.settings, config.bindings)
    this.holds = new Holds(this.settings, now)
    this.decider = new Decider(this.holds, config.rateLimit.messages, (turn) =>
      this.noteVisit(turn),
    )
    this.visits = new Visits(ctx, now)
    this.scheduler = new Scheduler(ctx, this, config.scheduleConcurrency)
    this.agents = new Registry({
      ...config,
      root: this.root,
      sandbox,
      onChange: (name, entry, before) => this.announce(name, entry, before),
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

  private createServices(config: Config, standIns: StandIns): Services {
    const { ctx } = this
    const { log = new Log(ctx), now = (): number => Date.now() } = standIns
    const dataDir = resolve(ctx.baseDir, 'data', 'agentdir')
    const variables = new Variables(this.settings)
    const grants = new Grants(this.settings, config.trusted)
    return {
      ctx,
      now,
      random: standIns.random ?? (() => Math.random()),
      say: this.host.say,
      log,
      dataDir,
      sandbox: standIns.sandbox ?? new Sandbox({ modules: SHARED_MODULES }),
      state: new StateStore(ctx),
      documents: new DocumentStore(ctx, {
        maxBytes: config.documents.maxMegabytes * 1024 * 1024,
        now,
        onError: (error) => this.report('cannot remove old revisions', error),
      }),
      documentKinds: new DocumentKinds(),
      reminders: new ReminderStore(ctx),
      collaboration: new Collaboration(ctx, (turn) => this.decider.noteReply(turn)),
      knowledge: new Knowledge({
        onError: (error) => log.unexpected('cannot index a document', error),
      }),
      overflow: new Overflow(),
      grants,
      variables,
      bridges: new Bridges(),
      mcp: new McpServers(
        { log, now, onChange: () => ctx.emit('agentdir/changed', 'mcp') },
        grants,
        variables,
      ),
      rules: operatorRules(config),
      confirmations: new Confirmations(config.confirmTimeout * Time.second, () =>
        ctx.emit('agentdir/changed', 'confirmations'),
      ),
      spend: new Spend(ctx, {
        caps: config.budget,
        now,
        onError: (error) => log.unexpected('cannot store the spend', error),
      }),
      ledger: new Ledger({
        folder: join(dataDir, 'ledger'),
        keepDays: config.ledger.keepDays,
        maxBytes: config.ledger.maxMegabytes * 1024 * 1024,
        now,
        secrets: () => this.secrets(),
        onError: (error) => log.unexpected('the ledger failed', error),
        onWritten: () => ctx.emit('agentdir/changed', 'ledger'),
      }),
    }
  }

  private snapshots(): Snapshot[] {
    return this.agents.list().flatMap(({ snapshot }) => snapshot ?? [])
  }

  private secrets(): string[] {
    const { grants, variables } = this.services
    const inUse = this.snapshots().flatMap((agent) =>
      grants
        .granted(agent)
        .flatMap(variablesOf)
        .flatMap((name) => variables.read(agent, name) ?? []),
    )
    return [...inUse, ...variables.storedValues()]
  }

  private announce(name: string, entry?: AgentEntry, before?: AgentEntry): void {
    const { log, grants, mcp } = this.services
    mcp.follow(this.snapshots())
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
