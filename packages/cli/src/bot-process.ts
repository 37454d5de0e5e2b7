// The process that runs Koishi for `agentdir start`, with the bot's folder as working directory.
import { dirname, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@agentdir/kit'
import { type Dict, Logger, Time } from 'koishi'
import { assertCanServe, assertNotOpen } from './bot/access'
import { announce } from './bot/announce'
import { Disk, writeFaultIn } from './bot/disk'
import { BotLoader } from './bot/loader'
import { EXIT_REFUSED, EXIT_RESTART, type Launch, type Pulse, PULSE_MS } from './bot/protocol'
import { checkDatabase, keepSnapshot } from './bot/snapshots'
import { examine } from './doctor/examine'
import { answerDoctor } from './doctor/question'
import { printError } from './failure'
import { layoutOf } from './layout'
import { text } from './messages'
import { exitWhenIdle, STOP_SIGNALS } from './shutdown'

/** How long plugins get to finish what they are sending, while they still have bots and a database. */
const LAST_WORK_MS = 3000

const logger = new Logger('app')
const { address, useSnapshot }: Launch = JSON.parse(process.argv[2] ?? '{}')
const loader = new BotLoader(address, () => stop(EXIT_RESTART))
const disk = new Disk({ app: () => loader.app, fault: () => dataFault() ?? logFault() })
let pulse: Pulse = 'starting'
let stopping = false

function stop(exitCode: number): void {
  if (stopping) return
  stopping = true
  process.exitCode = exitCode
  // As `koishi start` does. It is the one event of a stop that plugins can make it wait for.
  const lastWork = loader.app?.parallel('exit', 'SIGTERM').catch(logger.warn)
  void Promise.race([lastWork, sleep(LAST_WORK_MS, undefined, { ref: false })]).then(() => {
    process.channel?.unref()
    exitWhenIdle()
    loader.stop()
  })
}

function sendPulse(): void {
  // With a callback, a supervisor that has hung up is no error.
  process.send?.(pulse, () => {})
}

function sqliteFile(): string | undefined {
  const [path] = layoutOf(loader).databases
  return path === undefined ? undefined : resolve(path)
}

function dataFault(): unknown {
  const file = sqliteFile()
  return writeFaultIn(['data']) ?? (file && writeFaultIn([dirname(file)], [file]))
}

function logFault(): unknown {
  return writeFaultIn([loader.configOf('logger')?.root ?? 'data/logs'])
}

function keepSnapshots(database: string): void {
  const keep = () =>
    keepSnapshot(database).catch((error: unknown) => {
      logger.warn('%s', text('start.snapshot-failed', { reason: messageOf(error) }))
    })
  void keep()
  setInterval(keep, Time.hour).unref()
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
  await assertCanServe(loader)
  // SQLite would open its file for reading alone, and keep it so.
  const fault = dataFault()
  if (fault) await disk.outlast(fault, dataFault)
  const database = sqliteFile()
  if (database) await checkDatabase(database, useSnapshot)
  if (stopping) return

  const app = await loader.start()
  app.on('agentdir-console/backup-writer', () => async (request) => {
    const { streamBackup } = await import('./backup')
    return streamBackup(app.baseDir, layoutOf(loader), request)
  })
  answerDoctor(
    app.baseDir,
    (locale) => examine(app, loader, { locale, isRunning: true, hasData: true }),
    (error) => logger.warn(error),
  )
  await app.lifecycle.flush()
  if (stopping) return
  assertNotOpen(loader, app.get('auth') !== undefined)
  pulse = 'running'
  sendPulse()
  await announce(app, loader)
  if (database) keepSnapshots(database)
}

for (const signal of STOP_SIGNALS) process.on(signal, () => stop(0))
// The supervisor hangs up to ask for a stop, and also when it is killed.
process.on('disconnect', () => stop(0))
if (!process.connected) stop(0)
setInterval(sendPulse, PULSE_MS).unref()

process.on('unhandledRejection', (error) => disk.onRejection(error))
process.on('uncaughtException', (error) => {
  // Once the terminal is gone, logging throws too, and would come back here for ever.
  if (!stopping) logger.error(error)
  stop(1)
})

run().catch((error: unknown) => {
  printError(error)
  stop(EXIT_REFUSED)
})
