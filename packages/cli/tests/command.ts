import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { afterTest } from '../../../tests/support/cleanup'
import type { Model } from '../../../tests/support/model'
import { freePort } from '../../../tests/support/site'
import { until } from '../../../tests/support/wait'

export const BIN = join(__dirname, '../bin/agentdir.js')
const NO_MODEL = { OPENAI_BASE_URL: '', OPENAI_API_KEY: '', OPENAI_MODEL: '' }

export const CHINESE = { LC_ALL: 'zh_CN.UTF-8' }
export const API_KEY = 'sk-only-in-the-environment'

/** An agent with one command, `count`, which remembers how often it has run. */
export const COUNTER = {
  'instructions.md': 'You count things.',
  'agent.acl': `scripts "count" {
    path          = "scripts/count.js"
    description   = "Count"
    allowed_tools = ["state"]
    command       = "count"
  }`,
  'scripts/count.js': `async function run(ctx) {
    const { output } = await ctx.tool('state', { op: 'increment', key: 'runs' })
    return 'count ' + output
  }`,
}

export function modelEnv({ baseURL }: Model) {
  return { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: API_KEY, OPENAI_MODEL: 'from-env' }
}

export interface Options {
  /** The command of another installation. */
  bin?: string
  env?: Record<string, string>
  cwd?: string
  input?: string
}

/** Starts the real command. `ended` waits for every process that shares its output. */
export function launch(args: string[], { bin = BIN, env, cwd }: Options = {}) {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...process.env, LC_ALL: 'en_US.UTF-8', ...NO_MODEL, ...env },
  })
  const output = { stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk))
  child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk))
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }))
  afterTest(() => {
    child.kill()
    return ended
  })
  return { child, output, ended }
}

/** Runs the real command to its end. */
export function agentdir(args: string[], options: Options = {}) {
  const { child, ended } = launch(args, options)
  child.stdin.end(options.input)
  return ended
}

export async function occupyPort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { server, port: (server.address() as AddressInfo).port }
}

/** Runs `agentdir start` on a free port, and waits until it says that it is running. */
export async function startBot(dir: string, options: Options = {}, args: string[] = []) {
  const port = await freePort()
  const bot = launch(['start', '--dir', dir, '--port', String(port), ...args], options)
  const started = (times: number) =>
    until(() => bot.output.stdout.split('Press Ctrl-C').length > times, 'the bot to start')
  await started(1)
  function stop(signal: NodeJS.Signals = 'SIGINT') {
    bot.child.kill(signal)
    return bot.ended
  }
  const password = /password: (\S+)/.exec(bot.output.stdout)?.[1]
  return { ...bot, port, password, started, stop }
}
