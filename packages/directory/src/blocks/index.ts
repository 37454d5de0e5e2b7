import { toolsOf } from '../settings/block'
import { agent } from './agent'
import { budget } from './budget'
import { collaboration } from './collaboration'
import { draw } from './draw'
import { events } from './events'
import { feeds } from './feeds'
import { handoff } from './handoff'
import { history } from './history'
import { http } from './http'
import { knowledge } from './knowledge'
import { mcpServers } from './mcp-servers'
import { memory } from './memory'
import { moderation } from './moderation'
import { permissions } from './permissions'
import { reminders } from './reminders'
import { replies } from './replies'
import { schedules } from './schedules'
import { scripts } from './scripts'
import { triggers } from './triggers'
import { uses } from './uses'
import { web } from './web'
import { webhooks } from './webhooks'
import { will } from './will'

/** Every block of agent.acl. `agent` is read first, since others use its zone. New ones go last. */
export const BLOCKS = [
  agent,
  http,
  uses,
  scripts,
  mcpServers,
  schedules,
  events,
  reminders,
  memory,
  collaboration,
  will,
  permissions,
  budget,
  replies,
  knowledge,
  history,
  web,
  moderation,
  feeds,
  draw,
  handoff,
  triggers,
  webhooks,
] as const

/** The tools that scripts and eval code can be given. */
export const INNER_TOOLS = toolsOf(BLOCKS).inner as InnerToolsOf<typeof BLOCKS>

/** The tools that the model itself calls. */
export const MODEL_TOOLS = toolsOf(BLOCKS).model

/** The fields that the blocks add to the Agent. */
export type Settings = FieldsOf<typeof BLOCKS>

/** The codes of the problems whose texts stand with a block. */
export type BlockCode = CodesOf<(typeof BLOCKS)[number]>

type FieldsOf<Table> = Table extends readonly [
  { read(...args: never): infer Fields },
  ...infer Rest,
]
  ? Awaited<Fields> & FieldsOf<Rest>
  : unknown

type InnerToolsOf<Table> = Table extends readonly [infer First, ...infer Rest]
  ? First extends { innerTools: infer Names extends readonly string[] }
    ? readonly [...Names, ...InnerToolsOf<Rest>]
    : InnerToolsOf<Rest>
  : readonly []

type CodesOf<Block> = Block extends { texts: { enUS: infer Texts } } ? keyof Texts : never
