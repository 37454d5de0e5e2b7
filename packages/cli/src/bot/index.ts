// The process that runs Koishi for `agentdir start`, with the bot's folder as working directory.
import { type Dict, Logger } from 'koishi'
import { printError } from '../failure'
import { exitWhenIdle, STOP_SIGNALS } from '../shutdown'
import { assertNotOpen, DEFAULT_HOST } from './access'
import { announce } from './announce'
import { BotLoader } from './loader'
import { assertCanListen } from './network'
import { EXIT_REFUSED, EXIT_RESTART } from './protocol'

const logger = new Logger('app')
const loader = new BotLoader(JSON.parse(process.argv[2] ?? '{}'), () => stop(EXIT_RESTART))
let stopping = false

function stop(exitCode: number): void {
  if (stopping) return
  stopping = true
  process.exitCode = exitCode
  process.channel?.unref()
  exitWhenIdle()
  loader.stop()
}

/** Follows `logger.levels` in koishi.yml, as `koishi start` does. */
function configureLogs({ logger: { levels = {} } = {} }: Dict): void {
  Object.assign(Logger.levels, typeof levels === 'number' ? { base: levels } : levels)
  const [terminal] = Logger.targets
  if (terminal) terminal.showTime = 'yyyy-MM-dd hh:mm:ss'
}

async function run(): Promise<void> {
  await loader.read()
  configureLogs(loader.config)
  assertNotOpen(loader, loader.configOf('auth') !== undefined)
  const { host = DEFAULT_HOST, port, maxPort } = loader.configOf('server') ?? {}
  if (port && !maxPort) await assertCanListen(host, port)
  if (stopping) return

  const app = await loader.start()
  await app.lifecycle.flush()
  if (stopping) return
  assertNotOpen(loader, app.get('auth') !== undefined)
  await announce(app, loader)
}

for (const signal of STOP_SIGNALS) process.on(signal, () => stop(0))
// The supervisor hangs up to ask for a stop, and also when it is killed.
process.on('disconnect', () => stop(0))
if (!process.connected) stop(0)

process.on('unhandledRejection', (error) => logger.warn(error))
process.on('uncaughtException', (error) => {
  // Once the terminal is gone, logging throws too, and would come back here for ever.
  if (!stopping) logger.error(error)
  stop(1)
})

run().catch((error: unknown) => {
  printError(error)
  stop(EXIT_REFUSED)
})
