import type { Budget } from '@agentdir/directory'
import { type Context, Schema } from 'koishi'
import type { Registry } from './agents/registry'
import type { BindingRule } from './bindings/rules'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { MESSAGES_PER_REPLY } from './turn/allowance'

export interface Config {
  /** The folder that holds the agent directories: relative to the app, or absolute. */
  root: string
  bindings: BindingRule[]
  /** Users, as `<platform>:<id>`, who count as having authority 4 here. */
  operators: string[]
  /** Agents whose every request is approved. */
  trusted: string[]
  /** Where on the operator's network `web {}` may open links, as `host` or `host:port`. */
  webPrivateHosts?: string[]
  permissions: PermissionConfig[]
  /** Tokens a day, and money a day by currency. A folder can lower these caps, but not raise them. */
  budget: { agent: number; channel: number; member: number; money?: Budget['money'] }
  /** For each member in a channel, a minute. */
  rateLimit: { messages: number; commands: number }
  /** Chat messages: of one reply, and of one account in a minute. */
  sendLimit?: { reply?: number; minute?: number }
  /** In seconds. */
  confirmTimeout: number
  ledger: { keepDays: number; maxMegabytes: number }
  documents: { keepDays: number; maxMegabytes: number }
  /** How many scheduled runs may be under way at once. */
  scheduleConcurrency: number
  /** Look for edits on a timer, where the file system does not announce them. */
  poll: boolean
  /** Load only these folders of `root`. */
  only: string[]
}

interface PermissionConfig {
  agent?: string
  tool: string
  who?: string | string[]
  confirm?: boolean | 'caller'
}

/** YAML reads a bare QQ number as a number. A bare Discord id has already lost its last digits. */
function numericId(): Schema<number, string> {
  // The function is sent to the console as source, which the native `String` does not have.
  return Schema.transform(Schema.natural().max(Number.MAX_SAFE_INTEGER), (id) => String(id))
}

/** A new schema each time, since a field's description is kept on it. */
function oneOrMore(): Schema {
  const list = Schema.array(Schema.union([Schema.string(), numericId()])).role('table')
  return Schema.union([Schema.string(), list, numericId()]).i18n({
    'en-US': enUS._oneOrMore,
    'zh-CN': zhCN._oneOrMore,
  })
}

/** The name under which the running plugin offers its agents to the form. */
const AGENT_CHOICE = 'agentdir.agent'

const binding = Schema.object({
  agent: Schema.dynamic(AGENT_CHOICE).required(),
  platform: oneOrMore(),
  channelId: oneOrMore(),
  guildId: oneOrMore(),
  selfId: oneOrMore(),
  direct: Schema.union([
    Schema.const(undefined),
    Schema.const(true).required(),
    Schema.const(false).required(),
  ]),
  // These four admit anything, so that a bad value can be told by name and cost only itself.
  model: Schema.union([Schema.string(), Schema.any().hidden()]),
  note: Schema.union([Schema.string().role('textarea'), Schema.any().hidden()]),
  will: Schema.any().hidden(),
  replies: Schema.any().hidden(),
})

const permission = Schema.object({
  agent: Schema.dynamic(AGENT_CHOICE),
  tool: Schema.string().required(),
  who: oneOrMore(),
  confirm: Schema.union([false, true, 'caller']).default(false),
})

export const BINDING_KEYS = Object.keys(binding.dict ?? {})
export const PERMISSION_KEYS = Object.keys(permission.dict ?? {})

const moneyCaps = Schema.object({
  agent: Schema.number().min(0),
  channel: Schema.number().min(0),
  member: Schema.number().min(0),
})

export const Config: Schema<Config> = Schema.object({
  root: Schema.path({ filters: ['directory'], allowCreate: true }).default('agents'),
  bindings: Schema.array(binding),
  // With a pattern here, the form would save `null` in the place of what does not fit it.
  operators: Schema.array(Schema.union([Schema.string(), numericId()])).role('table'),
  trusted: Schema.array(Schema.dynamic(AGENT_CHOICE)),
  webPrivateHosts: Schema.array(String).role('table'),
  permissions: Schema.array(permission),
  budget: Schema.object({
    agent: Schema.natural().default(10_000_000),
    channel: Schema.natural().default(3_000_000),
    member: Schema.natural().default(1_000_000),
    money: Schema.dict(moneyCaps, Schema.string().pattern(/^[A-Z]{3}$/)),
  }),
  rateLimit: Schema.object({
    messages: Schema.natural().min(1).default(15),
    commands: Schema.natural().min(1).default(30),
  }),
  sendLimit: Schema.object({
    reply: Schema.natural().min(2).default(MESSAGES_PER_REPLY),
    minute: Schema.natural().min(1),
  }),
  confirmTimeout: Schema.number().min(0.1).max(300).default(60),
  ledger: Schema.object({
    keepDays: Schema.natural().min(1).default(14),
    maxMegabytes: Schema.natural().min(1).default(200),
  }),
  documents: Schema.object({
    keepDays: Schema.natural().default(180),
    maxMegabytes: Schema.natural().min(1).default(32),
  }),
  scheduleConcurrency: Schema.natural().min(1).default(4),
  poll: Schema.boolean().default(false),
  only: Schema.array(Schema.string()).hidden(),
}).i18n({ 'en-US': enUS._config, 'zh-CN': zhCN._config })

/** Keeps the list of agents in the plugin's configuration form up to date. */
export function offerAgentNames(ctx: Context, agents: Registry): void {
  let offered: string | undefined

  function update(): void {
    const names = agents.list().map(({ name }) => name)
    // Each change goes to every open console, and most reloads leave the names as they are.
    if (offered === names.join('/')) return
    offered = names.join('/')
    ctx.schema.set(AGENT_CHOICE, choiceOf(names))
  }

  update()
  ctx.on('agentdir/agent-updated', update)
}

/** It ends in free text, so that the form can show and keep the name of a missing agent. */
function choiceOf(names: string[]): Schema {
  return Schema.union([
    Schema.const(undefined).description('—'),
    ...names.map((name) => Schema.const(name).required()),
    Schema.string().i18n({ 'en-US': enUS._agentChoice?.other, 'zh-CN': zhCN._agentChoice?.other }),
  ])
}
