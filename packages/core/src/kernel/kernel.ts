import { join, resolve } from 'node:path'
import { MIB } from '@agentdir/kit'
import { Sandbox } from '@agentdir/sandbox'
import { type Context, type Element, type Session, Time } from 'koishi'
import type { Concern } from './agents/concern'
import { Identities } from './agents/identities'
import { mentionsIn, renameIn, type Renames, settingsIn } from './agents/mentions'
import { type AgentEntry, Registry, reportLoad } from './agents/registry'
import type { Snapshot } from './agents/snapshot'
import { Bindings } from './bindings/bindings'
import { Holds } from './bindings/holds'
import { KnownChannels } from './bindings/known'
import { Visits } from './bindings/visits'
import { Spend } from './budget/spend'
import { Floor } from './chat/floor'
import { Recalls } from './chat/recalls'
import { SHARED_MODULES } from './code/programs'
import type { Config } from './config'
import { CheckedConfig } from './config-check'
import { FileTree } from './files/tree'
import { Confirmations } from './gate/confirmations'
import { Gate } from './gate/gate'
import { Toolbox } from './gate/toolbox'
import { Grants } from './grants/grants'
import { variablesOf } from './grants/requests'
import { Variables } from './grants/variables'
import { Clock } from './jobs/clock'
import { Runs } from './jobs/runs'
import { incomingOf } from './koishi/incoming'
import { Log } from './koishi/log'
import { Members } from './koishi/members'
import { CommandPace } from './koishi/pace'
import { Settings } from './koishi/settings'
import { Threads } from './koishi/threads'
import { Ledger } from './ledger/ledger'
import { TokenBudget } from './reply/budget'
import { Bursts } from './reply/bursts'
import { Decider } from './reply/decider'
import { Judge } from './reply/judge'
import { Steps } from './reply/steps'
import type { Host, HostNeeds, Stoppable } from './turn/host'
import { Recorder } from './turn/recorder'
import { Turns } from './turn/turns'
import { Seam } from './util/seam'

/** How soon a change that another process made in the database applies here. */
const REFRESH_MS = 10 * Time.second

/** The kernel's parts. A feature names the few that it needs, with `Pick`. */
export interface Kernel {
  config: Config
  checked: CheckedConfig
  /** The folder that core keeps its files in. */
  dataDir: string
  /** The folder for what can be worked out again. In a bot it is `dataDir`. */
  cacheDir: string
  now(): number
  log: Log
  /** Aborts when the plugin stops. */
  lifetime: AbortSignal
  stop(): Promise<void>
  hooks: Seam<BotHooks>

  // Who serves where, and what the operator allows.
  settings: Settings
  threads: Threads
  members: Members
  agents: Registry
  bindings: Bindings
  holds: Holds
  visits: Visits
  known: KnownChannels
  grants: Grants
  variables: Variables

  // A turn, from the decision to speak to its record.
  decider: Decider
  bursts: Bursts
  floor: Floor
  turns: Turns
  host: Host
  steps: Steps
  budget: TokenBudget
  spend: Spend
  ledger: Ledger
  recorder: Recorder
  recalls: Recalls

  // Calls.
  tools: Toolbox
  gate: Gate
  confirmations: Confirmations
  sandbox: Sandbox
  files: FileTree
  pace: CommandPace

  // Work that no message starts.
  clock: Clock
  runs: Runs
}

/** What a folder test puts in the place of the real thing. */
export interface StandIns {
  /** A clock that the test moves, with `Clock.step`. */
  now?(): number
  random?(): number
  sandbox?: Sandbox
  log?: Log
  cacheDir?: string
  /** Laid over the real host's methods. */
  host?: Partial<Host>
}

/** How a feature takes part in running the bot. */
export interface BotHooks {
  /** An operator has asked for an agent to be loaded again. */
  reload?(agent: string): Promise<void>
  /** Lines for `agentdir.status`. */
  status?(session: Session, agent: Snapshot): Element[][]
  /** What the operator has to mend. The topic `concerns` says when that has changed. */
  concerns?(agent: Snapshot, locale: string): Concern[]
  /** For cleaning up that has to be waited for. */
  stop?(): Promise<void>
}

/** Makes the parts, each from those before it. Nothing is loaded until `startKernel`. */
export function createKernel(
  ctx: Context,
  written: Config,
  createHost: (needs: HostNeeds) => Host,
  standIns: StandIns,
): Kernel {
  const {
    now = (): number => Date.now(),
    random = (): number => Math.random(),
    sandbox = new Sandbox({ modules: SHARED_MODULES }),
    log = new Log(ctx),
  } = standIns
  const checked = new CheckedConfig(ctx, written)
  const { usable: config, rules } = checked
  const stopper = new AbortController()
  const lifetime = stopper.signal
  const dataDir = resolve(ctx.baseDir, 'data', 'agentdir')
  const { cacheDir = dataDir } = standIns
  const hooks = new Seam<BotHooks>()

  const root = resolve(ctx.baseDir, config.root)
  const loader: { filename: string; config: object } | undefined = ctx.get('loader')
  function onRenamed(renames: Renames): void {
    // Koishi writes its own copy to the file whenever the console saves a setting.
    const copies = [{ trusted: config.trusted, permissions: rules }, ...settingsIn(loader?.config)]
    for (const copy of copies) renameIn(copy, renames)
    // The operator's permissions no longer fit a turn that has the old name.
    turns.stopOf([...renames.keys()])
    ctx.emit('agentdir/changed', 'bindings')
  }
  const mentions = mentionsIn({ file: loader?.filename, settings: [written], onRenamed })
  const ids = new Identities(root, dataDir, mentions)

  const settings = new Settings(ctx)
  const threads = new Threads(log)
  const members = new Members(log, config.operators)
  const grants = new Grants(settings, config.trusted, ids)
  const variables = new Variables(settings)
  const agents: Registry = new Registry({
    ...config,
    root,
    ids,
    sandbox,
    isTaken: (command) => Boolean(ctx.$commander.resolve(command)),
    onChange: (...change) => announceLoad(ctx, { log, agents, bindings, grants }, ...change),
    onError: (error) => log.unexpected(`cannot follow ${root}`, error),
  })
  const bindings: Bindings = new Bindings(ctx, config.bindings, { settings, agents, threads })
  const holds = new Holds(ctx, settings, now)
  const visits = new Visits(ctx, now, log, ids)
  const known = new KnownChannels(ctx, { now, visits, threads })

  const ledger: Ledger = new Ledger({
    folder: join(dataDir, 'ledger'),
    ids,
    keepDays: config.ledger.keepDays,
    maxBytes: config.ledger.maxMegabytes * MIB,
    now,
    secrets: () => secretsOf(agents, grants, variables),
    onError: (error) => log.unexpected('the ledger failed', error),
    revise: (record) => recalls.revise(record),
    onWritten: () => ctx.emit('agentdir/changed', 'ledger'),
  })
  const recorder = new Recorder({
    folder: join(dataDir, 'running'),
    ledger,
    log,
    now,
    onChange: () => ctx.emit('agentdir/changed', 'ledger'),
  })
  const spend = new Spend(ctx, {
    folder: join(dataDir, 'spend'),
    caps: config.budget,
    now,
    onError: (error) => log.unexpected('cannot store the spend', error),
  })

  const host = { ...createHost({ log, now, bindings }), ...standIns.host }
  const { say, stillSending } = host
  const notBegun = (): Stoppable[] => bursts.turns
  const sending = { say, stillSending, notBegun, messagesPerReply: config.sendLimit?.reply }
  const turns = new Turns({ ctx, now, log, bindings, threads, recorder, ...sending })
  const recalls = new Recalls(ctx, { dataDir, ledger, recorder, turns, log })
  const files = new FileTree(join(dataDir, 'workspaces'))
  const tools = new Toolbox()
  const confirmations = new Confirmations(ctx, config.confirmTimeout * Time.second)
  const gate = new Gate({ tools, rules, confirmations, overflow: files.overflow, sandbox, log })

  const budget = new TokenBudget(spend, log)
  const { messages: perMemberPerMinute, commands } = config.rateLimit
  const judge = new Judge({ host, budget, ledger, log, lifetime })
  const decider = new Decider({
    judge,
    log,
    random,
    perMemberPerMinute,
    holds,
    visits,
    budget,
    ledger,
    turns,
  })
  const steps = new Steps({ tools, gate, turns, grants, holds, budget, decider, log })
  const pace = new CommandPace(commands)
  const runParts = { now, lifetime, log, agents, turns, host, files, gate }
  const runs = new Runs(ctx, config.scheduleConcurrency, runParts)
  const clock = new Clock({ now, log, isManual: standIns.now !== undefined })
  const bursts: Bursts = new Bursts({
    ctx,
    lifetime,
    bindings,
    clock,
    decider,
    holds,
    recalls,
    recorder,
    turns,
  })
  const floor = new Floor({ decider, bursts, turns, members, holds, recalls, recorder })

  async function shutDown(): Promise<void> {
    stopper.abort()
    log.close()
    incomingOf(ctx).noteReload()
    turns.abortAll()
    clock.follow('bursts', bursts.abortAll())
    const closing = [
      agents.close(),
      sandbox.dispose(),
      spend.close(),
      recorder.close(),
      ledger.close(),
    ]
    await Promise.all([...closing, ...hooks.all.map((feature) => feature.stop?.())])
  }
  let stopping: Promise<void> | undefined
  const stop = (): Promise<void> => (stopping ??= shutDown())

  // prettier-ignore
  return {
    config, checked, dataDir, cacheDir, now, log, lifetime, stop, hooks,
    settings, threads, members, agents, bindings, holds, visits, known, grants, variables,
    decider, bursts, floor, turns, host, steps, budget, spend, ledger, recorder, recalls,
    tools, gate, confirmations, sandbox, files, pace,
    clock, runs,
  }
}

/** Reads the settings, loads the agents, and starts the clock. */
export async function startKernel(ctx: Context, kernel: Kernel): Promise<void> {
  const { settings, agents, bindings, runs, clock, log, lifetime } = kernel
  ctx.setInterval(() => {
    settings.refresh().catch((error) => log.unexpected('cannot read settings', error))
  }, REFRESH_MS)
  await settings.refresh()
  await agents.open()
  await kernel.recorder.recover()
  if (lifetime.aborted) return
  kernel.checked.follow(agents, log)
  runs.start(ctx)
  clock.start()
  for (const agent of bindings.names()) {
    if (agents.get(agent) || agents.ids.isDeleted(agent)) continue
    log.warn('no-such-agent', { agent, root: agents.root })
  }
}

function announceLoad(
  ctx: Context,
  parts: { log: Log; agents: Registry; bindings: Bindings; grants: Grants },
  agent: string,
  entry?: AgentEntry,
  before?: AgentEntry,
): void {
  const { log, agents, bindings, grants } = parts
  reportLoad(log, agent, entry, before)
  if (!entry && bindings.names().has(agent)) log.warn('no-such-agent', { agent, root: agents.root })
  const pending = entry?.snapshot ? grants.pending(entry.snapshot) : []
  if (pending.length > 0) {
    log.warn('pending', { agent, names: pending.map(({ name }) => name).join(', ') })
  }
  ctx.emit('agentdir/agent-updated', agent)
  ctx.emit('agentdir/changed', 'agents')
  ctx.emit('agentdir/changed', 'files')
}

/** The values of `env()` that the ledger must not hold. */
function secretsOf(agents: Registry, grants: Grants, variables: Variables): string[] {
  const inUse = agents.snapshots().flatMap((agent) =>
    grants
      .granted(agent)
      .flatMap(variablesOf)
      .flatMap((name) => variables.read(agent, name) ?? []),
  )
  return [...inUse, ...variables.storedValues()]
}
