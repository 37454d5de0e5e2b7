import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import WebSocket from 'ws'
import { until } from '../../../tests/support/wait'

const PLUGINS_WITH_FORMS = [
  'koishi-plugin-agentdir',
  'koishi-plugin-agentdir-console',
  'koishi-plugin-agentdir-host',
  'koishi-plugin-agentdir-maze',
  'koishi-plugin-agentdir-studio',
  'koishi-plugin-adapter-onebot',
  '@koishijs/plugin-adapter-discord',
  '@koishijs/plugin-adapter-qq',
  '@koishijs/plugin-database-sqlite',
]

interface ConsoleData {
  [key: string]: unknown
  user?: { id: number; name: string; authority: number; token: string; expiredAt: number }
  entry?: Record<string, { files?: string[] }>
  services?: Record<string, unknown>
  packages?: Record<string, { runtime?: { schema?: unknown } }>
}

interface Target {
  port: number
  /** The admin's. Without it, the socket stays anonymous. */
  password?: string
  headers?: Record<string, string>
  /** How long to wait for an answer or a reply. */
  patienceMs?: number
}

/** Who speaks in the sandbox, and where. The channel `#` is the group. */
export interface Speaker {
  user?: string
  channel?: string
}

export const SANDBOX = 'sandbox:k3x9'

/** Talks to Koishi's console as its page does. */
export async function openConsole({ port, password, headers, patienceMs }: Target) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/status`, { headers })
  const data: ConsoleData = {}
  const replies: string[] = []
  const pushes: { type: string; body: unknown }[] = []
  const answers = new Map<string, { value?: unknown; error?: string }>()

  function send(type: string, ...args: unknown[]) {
    const id = randomUUID()
    socket.send(JSON.stringify({ id, type, args }))
    return id
  }

  /** Gives a listener's value, or rejects with its error. */
  async function call(type: string, ...args: unknown[]) {
    const id = send(type, ...args)
    const { value, error } = await until(() => answers.get(id), `the answer to ${type}`, patienceMs)
    if (error) throw new Error(error)
    return value
  }

  /** Says something in the sandbox, by default in Alice's direct chat. */
  async function post(content: string, { user = 'Alice', channel = `@${user}` }: Speaker = {}) {
    await call('sandbox/send-message', SANDBOX, user, channel, content)
  }

  /** Like `post`, and gives the reply. */
  async function say(content: string, speaker?: Speaker) {
    await post(content, speaker)
    return (await until(() => replies.shift(), `a reply to "${content}"`, patienceMs)) as string
  }

  socket.on('message', (frame) => {
    const { type, body } = JSON.parse(String(frame))
    if (type === 'data') data[body.key] = body.value
    else if (type === 'response') answers.set(body.id, body)
    else pushes.push({ type, body })
    if (type === 'sandbox/request') send('sandbox/response', body.nonce, {})
    if (type === 'sandbox/message' && body.user === 'Koishi') replies.push(body.content)
  })
  await once(socket, 'open')
  if (password) await call('login/password', 'admin', password)

  return { port, data, pushes, send, call, post, say, close: () => socket.close() }
}

export type Page = Awaited<ReturnType<typeof openConsole>>

/** Fails unless the console can show the forms of our plugins, the adapters and `others`. */
export async function assertForms(page: Page, others: string[] = []) {
  for (const name of [...PLUGINS_WITH_FORMS, ...others]) {
    await page.call('config/request-runtime', name)
    await until(() => page.data.packages?.[name]?.runtime?.schema, `the form of ${name}`)
  }
}

/** Fails unless the console serves the script and the styles of our page. */
export async function assertPageServed({ port, data }: Page) {
  async function download(file: string) {
    const response = await fetch(`http://127.0.0.1:${port}${file}`)
    assert.equal(response.status, 200, file)
    return response.text()
  }
  await until(async () => {
    const files = Object.values(data.entry ?? {}).flatMap((entry) => entry.files ?? [])
    const served = (await Promise.all(files.map(download))).join()
    return served.includes('activity:agentdir') && served.includes('.ad-panel')
  }, 'the files of the page')
}
