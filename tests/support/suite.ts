import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ForkScope } from 'koishi'
import * as core from 'koishi-plugin-agentdir'
import * as ownHost from 'koishi-plugin-agentdir-host'
import { type Host, OWN } from '../conformance/hosts'
import { resultsOf, type StandIn } from '../providers'
import { startApp } from './app'
import type { Incoming, TestBot } from './bot'
import { takeCleanup } from './cleanup'
import { type Files, tempFolder, writeFiles } from './files'
import { callTool, type Model, startModel, textsOf } from './model'
import { until } from './wait'

/** A 1×1 PNG. */
export const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

export interface SuiteOptions<M extends Model | StandIn = Model> {
  /** The agents' folders by name. One without instructions gets some. */
  agents?: Record<string, Files>
  /** Core's configuration. By default the first agent serves everywhere. */
  config?: object
  /** Koishi's own configuration. */
  koishi?: object
  host?: Host
  /** A strict stand-in for our own host to call, in place of the lenient model. */
  provider?: M & StandIn
  /** Our own host's settings, over those that name `provider`. */
  hostConfig?: object
  imageInput?: boolean
  baseDir?: string
  platform?: string
  /** Loads further plugins. */
  load?: Parameters<typeof startApp>[0]
}

/** The files of an agent with one script, which may call `tools`. */
export function scriptAgent(source: string, tools = ['state'], attributes = '') {
  return {
    'agent.acl': `scripts "job" {
      path = "scripts/job.js"
      allowed_tools = ${JSON.stringify(tools)}
      ${attributes}
    }`,
    'scripts/job.js': source,
  }
}

/** Ways to talk to the bot, as `userId` unless `from` names another. */
function chatAs(userId: string, bot: TestBot, model: Model | StandIn) {
  /** Sends a message, direct unless it names a channel, and returns the texts sent back. */
  async function ask(content: string, from: Partial<Incoming> = {}) {
    const before = bot.sent.length
    await bot.receive({ content, userId, ...from })
    return bot.sent.slice(before).map((message) => message.text)
  }

  /** Has the model call one tool in a turn of its own, and returns what the model got back. */
  async function use(tool: string, input: unknown, from: Partial<Incoming> = {}) {
    if ('provider' in model) model.script({ calls: [{ name: tool, input }] }, 'Done.')
    else model.script(callTool(tool, input), 'Done.')
    await ask('<at id="bot"/> go', from)
    return 'provider' in model
      ? resultsOf(model.requests.at(-1)!).at(-1)!.text
      : textsOf(model.requests.at(-1)!, 'tool').at(-1)!
  }

  return {
    ask,
    use,
    evaluate: (code: string, from?: Partial<Incoming>) => use('evalJsCode', { code }, from),
    runJob: (inputs?: object, from?: Partial<Incoming>) =>
      use('runScript', { name: 'job', inputs }, from),
  }
}

/** Koishi with core, a host and a scripted model. */
export async function startSuite<M extends Model | StandIn = Model>(options: SuiteOptions<M>) {
  const { agents = {}, baseDir = tempFolder(), platform, host = OWN, imageInput = true } = options
  const root = join(baseDir, 'agents')
  for (const [name, files] of Object.entries(agents)) {
    const persona = 'system-prompt.md.txt' in files ? {} : { 'instructions.md': `You are ${name}.` }
    writeFiles(join(root, name), { ...persona, ...files })
  }

  const { provider, hostConfig } = options
  const model = (provider ?? (await startModel(host))) as M
  const bindings = Object.keys(agents)
    .slice(0, 1)
    .map((agent) => ({ agent }))
  let fork!: ForkScope
  const running = await startApp(
    (app) => {
      if (provider) {
        const { chatModel } = provider
        app.plugin(ownHost, {
          providers: [provider.provider],
          chatModel,
          imageInput,
          ...hostConfig,
        })
      } else {
        host.load(app, { baseURL: model.baseURL, imageInput })
      }
      fork = app.plugin(core, { bindings, rateLimit: { messages: 1000 }, ...options.config })
      options.load?.(app)
    },
    { baseDir, platform, config: options.koishi },
  )
  await until(() => running.app.get('agentdir'), 'the agents to load')
  const { bot } = running
  const chat = chatAs('alice', bot, model)

  /** Changes files in the agents' root, and waits until that agent has been loaded again. */
  async function edit(name: string, change: Files | (() => void)) {
    const entryOf = () => running.app.agentdir.list().find((entry) => entry.name === name)
    const before = entryOf()
    if (typeof change === 'function') change()
    else writeFiles(join(root, name), change)
    await until(() => entryOf() !== before, `${name} to reload`)
  }

  /** Sends a command as a user with Koishi's authority 4, and returns the answer. */
  async function operate(command: string, from: Partial<Incoming> = {}) {
    const { database } = running.app
    const known = await database.getUser(bot.platform, 'operator')
    if (!known) await database.createUser(bot.platform, 'operator', { authority: 4 })
    return (await chat.ask(command, { ...from, userId: 'operator' })).join('\n')
  }

  /** The ledger's records of one kind, oldest first, once there are at least `count`. */
  async function ledger(kind: string, count = 1) {
    const folder = join(baseDir, 'data/agentdir/ledger')
    const read = () =>
      (existsSync(folder) ? readdirSync(folder).sort() : [])
        .flatMap((file) => readFileSync(join(folder, file), 'utf8').split('\n').slice(0, -1))
        .map((line) => JSON.parse(line))
        .filter((record) => record.kind === kind)
    await until(() => read().length >= count, `${count} ${kind} records`)
    return read()
  }

  return { ...running, ...chat, ledger, fork, edit, operate, model, root }
}

/**
 * Starts one suite for all the tests of a `describe`, which spares each a Koishi and a sandbox
 * thread. The returned function gives it with a new member, whose direct chat has no history, state
 * or workspace yet. It is for tests that change nothing beyond their own chat.
 */
export function shareSuite(options: SuiteOptions) {
  let suite: Awaited<ReturnType<typeof startSuite<Model>>>
  let stop: () => Promise<void>
  let members = 0
  before(async () => {
    suite = await startSuite(options).finally(() => (stop = takeCleanup()))
  })
  after(() => stop())

  return () => {
    const { bot, model } = suite
    const userId = `member-${++members}`
    bot.sent.length = 0
    model.reset()
    return { ...chatAs(userId, bot, model), userId, bot, model }
  }
}
