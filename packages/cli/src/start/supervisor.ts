import { fork } from 'node:child_process'
import { once } from 'node:events'
import { delimiter, join } from 'node:path'
import { EXIT_REFUSED, EXIT_RESTART, type Launch } from '../bot/protocol'
import { Failure } from '../failure'
import { moduleFolders } from '../installation'
import { text } from '../messages'
import { STOP_SIGNALS } from '../shutdown'
import { frugalOptions } from './footprint'
import { watchPulse } from './watchdog'

const STOP_TIMEOUT_SECONDS = 10

/** A bot that crashes sooner than this would only crash again. */
const STEADY_AFTER_MS = 30_000

const PARENT_POLL_MS = 500

const HUNG = 'hung'

/** npm passes a signal only to the shell in which it runs us, and `sh` dies without passing it on. */
function stopWithNpm(stop: AbortController): void {
  if (!/^agentdir\b[^&]*$/.test(process.env.npm_lifecycle_script ?? '')) return
  const shell = process.ppid
  setInterval(() => {
    if (process.ppid !== shell) stop.abort()
  }, PARENT_POLL_MS).unref()
}

/** Runs the bot's process once, and resolves to its exit code, the signal that ended it, or HUNG. */
async function runBot(folder: string, launch: Launch, stop: AbortSignal): Promise<number | string> {
  // Koishi resolves plugins from where it is installed, which need not be in sight of ours.
  const searched = [...moduleFolders, join(folder, 'node_modules'), process.env.NODE_PATH]
  const { execArgv, env } = frugalOptions()
  const bot = fork(join(__dirname, 'bot-process.js'), [JSON.stringify(launch)], {
    cwd: folder,
    execArgv,
    env: { ...env, NODE_PATH: searched.filter(Boolean).join(delimiter) },
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  })

  let hasHung = false
  watchPulse(bot, () => (hasHung = bot.kill('SIGKILL')))

  let deadline: NodeJS.Timeout | undefined
  function askToStop(): void {
    // Hanging up works on Windows too, where a signal would kill at once.
    if (bot.connected) bot.disconnect()
    deadline = setTimeout(() => bot.kill('SIGKILL'), STOP_TIMEOUT_SECONDS * 1000)
  }
  stop.addEventListener('abort', askToStop)
  const [code, signal] = await once(bot, 'exit')
  stop.removeEventListener('abort', askToStop)
  clearTimeout(deadline)

  if (hasHung) return HUNG
  if (bot.killed) throw new Failure('start.stuck', { seconds: STOP_TIMEOUT_SECONDS })
  return code ?? signal
}

/** Keeps the bot running through restarts, crashes and hangs, until a signal. Gives the exit code. */
export async function supervise(folder: string, launch: Launch): Promise<number> {
  const stop = new AbortController()
  for (const signal of STOP_SIGNALS) process.on(signal, () => stop.abort())
  stopWithNpm(stop)

  for (;;) {
    const startedAt = performance.now()
    const outcome = await runBot(folder, launch, stop.signal)
    // Leave to use a snapshot holds for the damage that the operator knew of.
    launch = { address: launch.address }
    if (outcome === EXIT_REFUSED) return 1
    if (outcome === 0 || stop.signal.aborted) return 0
    if (outcome === EXIT_RESTART) continue

    console.error(
      outcome === HUNG ? text('start.hung') : text('start.crashed', { reason: outcome }),
    )
    if (performance.now() - startedAt < STEADY_AFTER_MS) return 1
    console.error(text('start.restarting'))
  }
}
