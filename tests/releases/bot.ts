import assert from 'node:assert/strict'
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { load } from 'js-yaml'
import type { App } from 'koishi'
import * as core from 'koishi-plugin-agentdir'
import * as host from 'koishi-plugin-agentdir-host'
import * as studio from 'koishi-plugin-agentdir-studio'
import { storedText } from '../adapters/stored'
import { startApp } from '../support/app'
import { afterTest } from '../support/cleanup'
import { tempFolder } from '../support/files'
import { callTool, startModel, type Step } from '../support/model'
import { until } from '../support/wait'

/** Every folder is written at this time and opened soon after, so nothing expires or falls due. */
export const WRITTEN_AT = Date.parse('2026-01-15T12:00:00Z')

export const TYPED_VALUE = 'typed in the console'
export const PASSWORD = '0'.repeat(24)
/** A PNG of one pixel. */
export const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

export const RELEASES = readdirSync(__dirname, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
)

/** A kept folder is never opened in place. */
export function copyOf(...path: string[]) {
  const folder = tempFolder()
  cpSync(join(__dirname, ...path), folder, { recursive: true })
  return folder
}

/** Whether a file under `data/<path>` holds the text. A running bot's files come and go. */
export function isStored(folder: string, path: string, text: string) {
  try {
    return storedText(folder, join('data', path)).includes(text)
  } catch {
    return false
  }
}

export function assertHolds(text: string, ...parts: string[]) {
  for (const part of parts) assert.ok(text.includes(part), `"${part}" is missing from ${text}`)
}

export const evalCode = (code: string) => callTool('evalJsCode', { code })

/** A row of the ledger, without what is put into words when it is read. */
export function factsOf({ turnId, at, agent, channel, outcome, reply, tokens }: core.LedgerRow) {
  return {
    turnId,
    at,
    agent,
    channel: channel.channelId,
    outcome,
    reply: reply ?? '',
    tokens: tokens ?? 0,
  }
}

/** Further plugins, and the host's settings for further models. */
type More = { load?(app: App): void; providers?: object[]; [setting: string]: unknown }

/** Runs the plugins on a bot's folder as its koishi.yml says, with a clock that starts at `time`. */
export async function openBot(
  baseDir: string,
  time: number,
  { load: loadMore, providers = [], ...models }: More = {},
) {
  const realNow = Date.now
  let shift = time - realNow()
  Date.now = () => realNow() + shift
  afterTest(() => (Date.now = realNow))

  const { plugins } = load(readFileSync(join(baseDir, 'koishi.yml'), 'utf8'))
  const model = await startModel()
  const main = { id: 'main', type: 'openai-compatible', baseURL: model.baseURL }
  const hostConfig = { providers: [main, ...providers], chatModel: 'main:model', ...models }
  const { app, bot, logs } = await startApp(
    (app) => {
      loadMore?.(app)
      app.plugin(host, { ...plugins['agentdir-host'], ...hostConfig })
      app.plugin(core, plugins.agentdir)
      app.plugin(studio)
    },
    { baseDir },
  )
  await until(() => app.get('agentdir')?.list().length, 'the agents')

  let said = 0

  /** Gives what the bot answers. The channel `direct` is the user's own chat. */
  async function say(channel: string, content: string, userId = 'member') {
    const before = bot.sent.length
    const channelId = channel === 'direct' ? undefined : channel
    // The bot's own ids count from 1 in each process, so they would meet those that were kept.
    await bot.receive({ content, userId, channelId, messageId: `${time}-${++said}` })
    await until(() => bot.sent.length > before, `an answer to ${content}`)
    await until(() => app.agentdir.tasks.turns().length === 0, 'the end of the turn')
    return bot.sent
      .slice(before)
      .map((message) => message.content)
      .join('\n')
  }

  /** Has the model take these steps for a member, and gives the last request that it was sent. */
  async function ask(channel: string, content: string, ...steps: Step[]) {
    model.script(...steps)
    await say(channel, `<at id="bot"/> ${content}`)
    return JSON.stringify(model.requests.at(-1).messages)
  }

  const operate = (channel: string, command: string) => say(channel, command, 'operator')

  /** Today's tokens of the agent, the channel and the member, in a group and in a direct chat. */
  async function spend() {
    const usage =
      (await operate('main', 'agentdir.usage')) + (await say('direct', 'agentdir.usage'))
    return usage.match(/[\d,]+(?= of )/g).map((tokens) => Number(tokens.replaceAll(',', '')))
  }

  const pass = (ms: number) => void (shift += ms)

  return { app, agentdir: app.agentdir, bot, model, logs, say, ask, operate, spend, pass }
}
