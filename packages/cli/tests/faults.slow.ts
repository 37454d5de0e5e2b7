import assert from 'node:assert/strict'
import { type ChildProcess, execFileSync, fork } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { startModel } from '../../../tests/support/model'
import { freePort } from '../../../tests/support/site'
import { until } from '../../../tests/support/wait'
import { MAX_MISSED, watchPulse } from '../src/start/watchdog'
import { agentdir, launch, modelEnv, startBot } from './command'
import { openConsole } from './console'

const count = (text: string, part: string) => text.split(part).length - 1

function filesOf(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, 'utf8'))
    .join('')
}

/** Limits the files of a supervisor's bot, which then fail to grow as on a full disk. */
function limitFiles(supervisor: { pid?: number }, bytes: number | 'unlimited') {
  const { pid } = supervisor
  const bot = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim()
  execFileSync('prlimit', ['--pid', bot, `--fsize=${bytes}:`])
}

const onLinux = process.platform === 'linux' ? describe : describe.skip

onLinux('a disk that takes nothing', () => {
  it('is told of once, and the log, database, history and ledger go on afterwards', async () => {
    const dir = tempFolder()
    const model = await startModel()
    model.otherwise('an answer')
    const bot = await startBot(dir, { env: modelEnv(model) })
    const page = await openConsole(bot)
    assert.equal(await page.say('before'), 'an answer')

    limitFiles(bot.child, 0)
    for (const words of ['lost', 'lost too']) await page.post(words)
    // A command is answered without the disk, and after what came before it.
    await page.post('help')
    await until(() => JSON.stringify(page.pushes).includes('Available commands'))
    await until(() => bot.output.stdout.includes('Cannot write to the disk'))
    // This writes the first turn's tokens now. That it fails must not hold up later turns.
    await page.call('agentdir/spending', 'en-US', null, 1)
    limitFiles(bot.child, 'unlimited')
    await until(() => bot.output.stdout.includes('takes writes again'))

    model.otherwise('a later answer')
    await page.post('afterwards', { user: 'Bob' })
    await until(() => JSON.stringify(page.pushes).includes('a later answer'))
    assert.match(JSON.stringify(model.requests.at(-1)), /afterwards/)
    await page.post('afterwards too')
    await until(() => filesOf(join(dir, 'data/agentdir-host')).includes('afterwards too'))
    await until(() => filesOf(join(dir, 'data/agentdir/ledger')).includes('afterwards too'))
    const { code, stdout } = await bot.stop()
    assert.deepEqual([code, count(stdout, 'Cannot write to the disk')], [0, 1])
    assert.equal(stdout.match(/a message in \S+ failed/g)?.length, 1, stdout)
    assert.match(filesOf(join(dir, 'data/logs')), /takes writes again/)
    assert.match(readFileSync(join(dir, 'data/koishi.db'), 'utf8'), /Bob/)
  })

  it('makes a start wait until it does', async () => {
    const dir = tempFolder()
    // Unlike a lack of permission, this stops root too.
    writeFiles(dir, { 'data/.probe/in-the-way': '' })
    const { output } = launch(['start', '--dir', dir, '--port', String(await freePort())])
    await until(() => output.stdout.includes('Cannot write to the disk'))
    assert.doesNotMatch(output.stdout, /is running/)
    rmSync(join(dir, 'data/.probe'), { recursive: true })
    await until(() => output.stdout.includes('is running'))
    assert.equal(count(output.stdout, 'Cannot write to the disk'), 1)
  })
})

describe('snapshots of the database', () => {
  it('are kept for three days, and replace a damaged or emptied file only when asked', async () => {
    const dir = tempFolder()
    const [database, snapshots] = [join(dir, 'data/koishi.db'), join(dir, 'data/snapshots')]
    const first = await startBot(dir)
    await (await openConsole(first)).say('roll 1d1')
    await first.stop()
    rmSync(snapshots, { recursive: true, force: true })
    const old = ['01', '02', '03'].map((day) => `koishi-2020-01-${day}.db`)
    writeFiles(snapshots, Object.fromEntries(old.map((name) => [name, 'no database'])))

    const second = await startBot(dir)
    await until(() => !readdirSync(snapshots).includes(old[0]))
    await second.stop()
    const [, , today, ...more] = readdirSync(snapshots).sort()
    assert.deepEqual(more, [])
    copyFileSync(join(snapshots, old[1]), join(snapshots, 'koishi-2999-01-01.db'))

    const torn = readFileSync(database).fill(0xff, 8192, 16384)
    for (const content of [Buffer.alloc(0), torn]) {
      writeFileSync(database, content)
      const port = String(await freePort())
      const { code, stderr } = await agentdir(['start', '--dir', dir, '--port', port])
      assert.equal(code, 1)
      assert.ok(stderr.includes(today) && stderr.includes('--use-snapshot'), stderr)
      assert.ok(readFileSync(database).equals(content))
    }

    const { stderr } = await (await startBot(dir, {}, ['--use-snapshot'])).stop()
    assert.match(readFileSync(database, 'utf8'), /Alice/)
    assert.ok(readFileSync(/is kept as (.+)/.exec(stderr)![1]).equals(torn))
  })
})

describe("the watch on a bot's pulse", () => {
  /** A process that sends one pulse and then hangs, watched with a tick of a millisecond. */
  async function hangingAfter(pulse: string) {
    const dir = tempFolder()
    writeFiles(dir, { 'bot.js': `process.send('${pulse}', () => { for (;;); })` })
    const bot = fork(join(dir, 'bot.js'), { execArgv: [] })
    afterTest(() => bot.kill('SIGKILL'))
    await once(bot, 'message')
    const watch = { ticks: 0, hungAt: 0 }
    const ticker = setInterval(() => watch.ticks++, 1)
    afterTest(() => clearInterval(ticker))
    watchPulse(bot, () => (watch.hungAt = watch.ticks), 1)
    bot.emit('message', pulse)
    return watch
  }

  it('gives a bot that starts far longer than one that runs', async () => {
    for (const pulse of ['running', 'starting'] as const) {
      const watch = await hangingAfter(pulse)
      const ticks = await until(() => watch.hungAt)
      assert.ok(Math.abs(ticks / MAX_MISSED[pulse] - 1) < 0.5, `${pulse}: ${ticks}`)
    }
  })

  it('leaves a bot alone whose pulses are late but keep coming', async () => {
    const bot = Object.assign(new EventEmitter(), { connected: true })
    afterTest(() => bot.emit('exit'))
    let [ticks, hangs] = [0, 0]
    const ticker = setInterval(() => {
      if (ticks++ % (MAX_MISSED.running / 2) === 0) bot.emit('message', 'running')
    }, 1)
    afterTest(() => clearInterval(ticker))
    watchPulse(bot as ChildProcess, () => hangs++, 1)
    await until(() => ticks > MAX_MISSED.starting + MAX_MISSED.running)
    assert.equal(hangs, 0)
  })

  it('does not count the time for which the machine slept', async () => {
    const watch = await hangingAfter('running')
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 * MAX_MISSED.running)
    await sleep(1)
    assert.equal(watch.hungAt, 0)
  })
})
