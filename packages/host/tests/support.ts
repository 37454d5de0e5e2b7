import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { jsonSchema } from 'ai'
import * as hostPlugin from 'koishi-plugin-agentdir-host'
import { startApp } from '../../../tests/support/app'
import { startModel } from '../../../tests/support/model'
import { latch } from '../../../tests/support/wait'

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII=',
  'base64',
)

/** Alice's direct chat, as a target of `post` or `send` and as a scope. */
export const ALICE = { platform: 'test', selfId: 'bot', channel: { id: 'private:alice', type: 1 } }
export const ALICE_SCOPE = {
  type: 'direct',
  platform: 'test',
  selfId: 'bot',
  channelId: 'private:alice',
}

export function event(text: string, target = ALICE) {
  return { ...target, eventType: 'test.due', text }
}

export function tool(name: string, execute, more = {}) {
  return { name, description: name, inputSchema: jsonSchema({ type: 'object' }), execute, ...more }
}

/** Koishi with the host and a model. `plugin` serves every channel, unless it is `null`. */
export async function startHost(plugin: object | null = {}, { config = {}, ...options } = {}) {
  const model = await startModel()
  const providers = [{ id: 'main', type: 'openai-compatible', baseURL: model.baseURL, apiKey: 'k' }]
  const started = await startApp(
    (app) => app.plugin(hostPlugin, { providers, chatModel: 'main:small', ...config }),
    options,
  )
  const service = started.app.get('yesimbot')
  if (plugin) service.agent.use({ setup: () => ({ name: 'example', ...plugin }) })
  return {
    ...started,
    model,
    service,
    say: (content: string, more = {}) => started.bot.receive({ content, ...more }),
    replies: () => started.bot.sent.map(({ text }) => text),
  }
}

/** A step, or a tool's `execute`, that gives `answer` only once it is released. */
export function held(answer) {
  const entered = latch()
  const released = latch()
  async function run() {
    entered.open()
    await released.opened
    return answer
  }
  return { run, reached: entered.opened, release: released.open }
}

/** Resolves once the host has stored `count` more messages. */
export function stored(app, count = 1) {
  return new Promise<void>((resolve) => app.on('yesimbot/message', () => --count || resolve()))
}

export function historyFiles(baseDir: string) {
  const data = join(baseDir, 'data')
  if (!existsSync(data)) return []
  return readdirSync(data, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.jsonl'))
    .map((path) => join(data, path))
}

export function historyText(baseDir: string) {
  return historyFiles(baseDir)
    .map((path) => readFileSync(path, 'utf8'))
    .join('')
}

export function rolesOf(request) {
  return request.messages.map(({ role }) => role).join(' ')
}

/** A host whose plugin has `hooks(interrupt)`, and notes how each turn ended. */
export async function startInterruptible(hooks) {
  const statuses = []
  let runtime
  const interrupt = () => void runtime.interrupt()
  const host = await startHost({
    init: (it) => void (runtime = it),
    onTurnFinish: ({ status }) => void statuses.push(status),
    ...hooks(interrupt),
  })
  return { ...host, statuses, interrupt }
}
