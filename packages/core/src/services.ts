import type { Sandbox } from '@agentdir/sandbox'
import type { Context } from 'koishi'
import type { Spend } from './budget/spend'
import type { Collaboration } from './collaboration'
import type { DocumentKinds } from './documents/kinds'
import type { DocumentStore } from './documents/store'
import type { Overflow } from './gate/overflow'
import type { Grants } from './grants/grants'
import type { Variables } from './grants/variables'
import type { Host } from './host'
import type { Knowledge } from './knowledge'
import type { Ledger } from './ledger/ledger'
import type { Log } from './log'
import type { McpServers } from './mcp/servers'
import type { Bridges } from './outside/bridges'
import type { Confirmations } from './permissions/confirmations'
import type { OperatorRule } from './permissions/rules'
import type { ReminderStore } from './reminders/store'
import type { StateStore } from './state/store'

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
