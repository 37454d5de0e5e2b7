import { join, resolve } from 'node:path'
import { MIB } from '@agentdir/kit'
import { Sandbox } from '@agentdir/sandbox'
import { type Context, Time } from 'koishi'
import { Spend } from './budget/spend'
import { Collaboration } from '../features/collaboration'
import { type Config, operatorRules } from './config'
import { DocumentKinds } from '../features/documents/kinds'
import { DocumentStore } from '../features/documents/store'
import type { Engine } from './kernel'
import { Overflow } from './files/overflow'
import { Grants } from './grants/grants'
import { variablesOf } from './grants/requests'
import { Variables } from './grants/variables'
import { SHARED_MODULES } from './code/programs'
import type { Host } from './turn/host'
import { Knowledge } from '../features/knowledge'
import { Ledger } from './ledger/ledger'
import { Log } from './koishi/log'
import { McpServers } from '../features/mcp/servers'
import { Bridges } from '../features/bridges/bridges'
import { Confirmations } from './gate/confirmations'
import type { OperatorRule } from './gate/rules'
import { ReminderStore } from '../features/reminders/store'
import { StateStore } from '../features/state/store'

/** What a turn works with. Everything that touches the world is handed in. */
export interface Services {
  ctx: Context
  now(): number
  random(): number
  say: Host['say']
  log: Log
  /** The folder that core keeps its files in. */
  dataDir: string
  sandbox: Sandbox
  state: StateStore
  documents: DocumentStore
  documentKinds: DocumentKinds
  reminders: ReminderStore
  collaboration: Collaboration
  knowledge: Knowledge
  overflow: Overflow
  grants: Grants
  variables: Variables
  bridges: Bridges
  mcp: McpServers
  /** The operator's permission rules. */
  rules: OperatorRule[]
  confirmations: Confirmations
  spend: Spend
  ledger: Ledger
}

/** What a test puts in the place of the real thing. */
export type StandIns = Partial<Pick<Services, 'now' | 'random' | 'sandbox' | 'log'>>

/** Of the engine, only `host` and `settings` need to exist yet. */
export function createServices(
  ctx: Context,
  config: Config,
  engine: Engine,
  standIns: StandIns,
): Services {
  const { log = new Log(ctx), now = (): number => Date.now() } = standIns
  const dataDir = resolve(ctx.baseDir, 'data', 'agentdir')
  const variables = new Variables(engine.settings)
  const grants = new Grants(engine.settings, config.trusted)
  return {
    ctx,
    now,
    random: standIns.random ?? (() => Math.random()),
    say: engine.host.say,
    log,
    dataDir,
    sandbox: standIns.sandbox ?? new Sandbox({ modules: SHARED_MODULES }),
    state: new StateStore(ctx),
    documents: new DocumentStore(ctx, {
      maxBytes: config.documents.maxMegabytes * MIB,
      now,
      onError: (error) => engine.report('cannot remove old revisions', error),
    }),
    documentKinds: new DocumentKinds(),
    reminders: new ReminderStore(ctx),
    collaboration: new Collaboration(ctx, (turn) => engine.decider.noteReply(turn)),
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
      folder: join(dataDir, 'spend'),
      caps: config.budget,
      now,
      onError: (error) => log.unexpected('cannot store the spend', error),
    }),
    ledger: new Ledger({
      folder: join(dataDir, 'ledger'),
      keepDays: config.ledger.keepDays,
      maxBytes: config.ledger.maxMegabytes * MIB,
      now,
      secrets: () => secretsOf(engine),
      onError: (error) => log.unexpected('the ledger failed', error),
      onWritten: () => ctx.emit('agentdir/changed', 'ledger'),
    }),
  }
}

/** The values of `env()` that the ledger must not hold. */
function secretsOf({ agents, services: { grants, variables } }: Engine): string[] {
  const inUse = agents.snapshots().flatMap((agent) =>
    grants
      .granted(agent)
      .flatMap(variablesOf)
      .flatMap((name) => variables.read(agent, name) ?? []),
  )
  return [...inUse, ...variables.storedValues()]
}
