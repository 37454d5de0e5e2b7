import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { strToU8, unzipSync, type Zippable, zipSync } from 'fflate'
import { Time } from 'koishi'
import { factsOf, openBot, WRITTEN_AT } from '../../../tests/releases/bot'
import { type Files, tempFolder, writeFiles } from '../../../tests/support/files'
import { startModel } from '../../../tests/support/model'
import { until } from '../../../tests/support/wait'
import { agentdir, CHINESE, COUNTER, launch, modelEnv, startBot } from './command'
import { openConsole } from './console'

const RELEASE = join(__dirname, '../../../tests/releases/0.1.0')
const CONFIG = { 'koishi.yml': 'plugins: { agentdir: {}, database-sqlite: {} }' }
const MANIFEST = 'agentdir-backup.json'

const newPath = (name: string) => join(tempFolder(), name)

/** Every file under a folder, with its content. */
function contentsOf(folder: string) {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()
  const files = paths.filter((path) => fs.lstatSync(join(folder, path)).isFile())
  return Object.fromEntries(files.map((it) => [it, fs.readFileSync(join(folder, it), 'latin1')]))
}

async function backUp(dir: string) {
  const file = newPath('bot.zip')
  const result = await agentdir(['backup', '--dir', dir, '--out', file])
  assert.equal(result.code, 0, result.stderr)
  return { file, ...result }
}

async function restored(file: string) {
  const dir = newPath('另一台 machine')
  const result = await agentdir(['restore', file, '--dir', dir])
  assert.equal(result.code, 0, result.stderr)
  return { dir, ...result }
}

describe('agentdir backup and restore', () => {
  it('bring back the folder of release 0.1.0, byte for byte and in working order', async () => {
    const backup = await backUp(RELEASE)
    assert.match(backup.stdout, /holds your keys/)
    assert.doesNotMatch(backup.stdout, /does not cover/)
    assert.match(backup.stderr, /Backing up: \d\d%[^]*Backing up: 100%\n$/)
    assert.equal(fs.statSync(backup.file).mode & 0o777, 0o600)

    const { dir, stderr } = await restored(backup.file)
    assert.match(stderr, /Checking the backup: 100%[^]*Unpacking: 100%\n$/)
    assert.equal(fs.statSync(dir).mode & 0o777, 0o700)
    assert.deepEqual(contentsOf(dir), contentsOf(RELEASE))

    const reported = JSON.parse(fs.readFileSync(join(dir, 'reported.json'), 'utf8'))
    const bot = await openBot(dir, WRITTEN_AT + 10 * Time.minute)
    const { rows } = await bot.agentdir.ledger.list({ limit: 500 })
    assert.deepEqual(rows.map(factsOf), reported.ledger)
    assert.deepEqual(await bot.spend(), reported.spend)
  })

  it('bring back a bot that was chatting, with its state, history and login', async () => {
    const model = await startModel()
    const env = modelEnv(model)
    const source = tempFolder()
    writeFiles(join(source, 'agents/dicey'), COUNTER)
    const bot = await startBot(source, { env })
    const page = await openConsole(bot)
    model.script('Noted.')
    await page.say('My cat is called Mochi.')

    let count = 0
    let isBackedUp = false
    const chatting = (async () => {
      while (!isBackedUp) {
        assert.equal(
          await page.say('count', { user: `U${count}`, channel: '#' }),
          `count ${++count}`,
        )
      }
    })()
    await until(() => count > 3, 'some commands')
    const before = count - 1
    const { file } = await backUp(source).finally(() => (isBackedUp = true))
    await chatting

    const refused = await agentdir(['restore', file, '--dir', source, '--replace'])
    assert.equal(refused.code, 1)
    assert.match(refused.stderr, /A bot is running in/)

    const { dir } = await restored(file)
    const copy = await startBot(dir, { env })
    assert.equal(copy.password, bot.password)
    const again = await openConsole(copy)
    const next = Number((await again.say('count', { channel: '#' })).split(' ')[1])
    assert.ok(before < next && next <= count + 1, `${next} is not from ${before} to ${count}`)
    model.script('Mochi.')
    await again.say('What is my cat called?')
    assert.match(JSON.stringify(model.requests.at(-1).messages), /called Mochi[^]*Noted/)
    assert.doesNotMatch((await copy.stop()).stdout, /\[[EW]\]/)
  })

  it('wait for a write to the database, and for its charges to leave the backlog', async () => {
    const backlog = 'data/agentdir/spend/a.jsonl'
    const dir = tempFolder({ ...CONFIG, 'data/koishi.db': 'half', [backlog]: '\n{"tokens":5}' })
    const file = newPath('bot.zip')
    const writing = setInterval(() => writeFiles(dir, { 'data/koishi.db-journal': 'undo' }), 20)
    const scratch = tempFolder()
    const { ended } = launch(['backup', '--dir', dir, '--out', file], { env: { TMPDIR: scratch } })
    try {
      await until(() => fs.readdirSync(scratch).length > 0, 'the backup to begin')
      await sleep(300)
    } finally {
      clearInterval(writing)
    }
    writeFiles(dir, { 'data/koishi.db': 'whole, with 5 tokens' })
    fs.rmSync(join(dir, 'data/koishi.db-journal'))
    await until(() => Object.keys(contentsOf(scratch)).length > 0, 'the copy')
    await sleep(50)
    fs.rmSync(join(dir, backlog))

    assert.equal((await ended).code, 0)
    const expected = { ...CONFIG, 'data/koishi.db': 'whole, with 5 tokens' }
    assert.deepEqual(contentsOf((await restored(file)).dir), expected)
    assert.deepEqual(fs.readdirSync(scratch), [])
  })

  it("keep whole lines, a crash's journal, times, modes and empty folders", async () => {
    const history = 'data/agentdir-host/channels/c/sessions/s/2026-01-01.jsonl'
    const whole = {
      ...CONFIG,
      '.env': 'KEY=1',
      'agents/a/data.jsonl': '{}\n{}',
      'agents/a/run.sh': '',
      'data/koishi.db': 'half',
      'data/koishi.db-journal': 'undo',
    }
    const source = tempFolder({ ...whole, [history]: '{"a":1}\n{"b', 'data/snapshots/1.db': '' })
    const time = new Date('2026-01-01T00:00:00Z')
    for (const path of [history, 'data/koishi.db-journal']) {
      fs.utimesSync(join(source, path), time, time)
    }
    fs.chmodSync(join(source, '.env'), 0o600)
    fs.chmodSync(join(source, 'agents/a/run.sh'), 0o755)
    fs.mkdirSync(join(source, 'agents/a/empty'))

    // Twice, into the folder itself: neither archive may end up in the second.
    assert.equal((await agentdir(['backup', '--dir', '.'], { cwd: source })).code, 0)
    await agentdir(['backup', '--dir', '.', '--out', 'mine.zip'], { cwd: source })
    const { dir } = await restored(join(source, 'mine.zip'))
    assert.deepEqual(contentsOf(dir), { ...whole, [history]: '{"a":1}\n' })
    assert.deepEqual(fs.statSync(join(dir, history)).mtime, time)
    assert.equal(fs.statSync(join(dir, '.env')).mode & 0o777, 0o600)
    assert.ok(fs.statSync(join(dir, 'agents/a/run.sh')).mode & 0o100)
    assert.ok(fs.existsSync(join(dir, 'agents/a/empty')))
  })

  it('both say what the backup does not cover', async () => {
    const dir = tempFolder({
      'koishi.yml': `plugins:
        agentdir: { root: ../shared-agents }
        group:storage: { database-mysql: {}, ~database-mongo: {} }`,
      'node_modules/koishi-plugin-mine/index.js': '',
      'agents/own/instructions.md': '',
    })
    fs.symlinkSync(tempFolder({ 'instructions.md': '' }), join(dir, 'agents/linked'))
    fs.symlinkSync(tempFolder({ 'kept.txt': '' }), join(dir, 'data'))
    const backup = await backUp(dir)
    const copy = await restored(backup.file)
    for (const { stdout } of [backup, copy]) {
      assert.deepEqual(stdout.match(/^- .*?\. /gm), [
        '- The mysql database is on a server. ',
        "- ../shared-agents is outside the bot's folder. ",
        '- agents/linked is a link. ',
        '- The plugin koishi-plugin-mine is in node_modules. ',
      ])
    }
    const paths = ['agents/own/instructions.md', 'data/kept.txt', 'koishi.yml']
    assert.deepEqual(Object.keys(contentsOf(copy.dir)), paths)
  })

  it('write into a folder, without the archives that are there, and tell of damage', async () => {
    const earlier = 'backups/agentdir-backup-20260301-090000.zip'
    const source = tempFolder()
    writeFiles(source, { ...CONFIG, [earlier]: 'old', 'data/koishi.db': 'torn '.repeat(999) })
    const out = join(source, 'backups/daily')
    const { stdout } = await agentdir(['backup', '--dir', source, '--out', `${out}/`])
    assert.match(stdout, /data\/koishi.db is included, but is damaged/)

    const [name] = fs.readdirSync(out)
    assert.match(name, /^agentdir-backup-\d{8}-\d{6}\.zip$/)
    const copy = await restored(join(out, name))
    assert.match(copy.stdout, /is damaged/)
    assert.deepEqual(Object.keys(contentsOf(copy.dir)), [join('data', 'koishi.db'), 'koishi.yml'])
  })

  it('back up a folder whose configuration is broken, but none without one', async () => {
    const { file, stdout } = await backUp(tempFolder({ 'koishi.yml': 'plugins: [' }))
    assert.match(stdout, /koishi.yml is included, but could not be read/)
    const again = await agentdir(['backup', '--dir', RELEASE, '--out', file])
    assert.match(again.stderr, /already exists/)
    const none = await agentdir(['backup', '--dir', tempFolder()], { env: CHINESE })
    assert.equal(none.code, 1)
    assert.match(none.stderr, /不是机器人的文件夹/)
  })

  it('leave no part of an archive after Ctrl-C', async () => {
    const dir = tempFolder({ ...CONFIG, 'data/large': randomBytes(64 << 20) })
    const cwd = tempFolder()
    const { child, output, ended } = launch(['backup', '--dir', dir], { cwd })
    await until(() => output.stderr.includes('%'), 'progress')
    child.kill('SIGINT')
    assert.match((await ended).stderr, /No backup was written. You stopped it/)
    assert.deepEqual(fs.readdirSync(cwd), [])
  })
})

describe('agentdir restore', () => {
  const OLD: Files = { 'koishi.yml': 'old', 'data/koishi.db': 'old', 'node_modules/a/b': 'stays' }
  let good: Buffer
  before(async () => {
    good = fs.readFileSync((await backUp(tempFolder({ ...CONFIG, 'a.txt': 'precious' }))).file)
  })

  async function restoreOver(archive: Uint8Array, ...flags: string[]) {
    const around = tempFolder({ 'backup.zip': archive })
    writeFiles(join(around, 'bot'), OLD)
    const before = contentsOf(around)
    const result = await agentdir(['restore', 'backup.zip', ...flags], { cwd: around })
    return { ...result, around, before }
  }

  it('replaces data only when told to, and then keeps it aside', async () => {
    const refused = await restoreOver(good)
    assert.equal(refused.code, 1)
    assert.match(refused.stderr, /is not empty.*--replace/)
    assert.deepEqual(contentsOf(refused.around), refused.before)

    const { code, stdout, around } = await restoreOver(good, '--replace')
    assert.equal(code, 0)
    const [aside] = /before-restore-[\w-]+/.exec(stdout)
    assert.deepEqual(contentsOf(join(around, 'bot')), {
      ...CONFIG,
      'a.txt': 'precious',
      'node_modules/a/b': 'stays',
      [`${aside}/koishi.yml`]: 'old',
      [`${aside}/data/koishi.db`]: 'old',
    })
  })

  /** The good archive with other entries, and a manifest that counts them unless it is told not to. */
  function changed(entries: Zippable, manifest = {}) {
    const all = { ...unzipSync(good), ...entries }
    const stored = JSON.parse(Buffer.from(unzipSync(good)[MANIFEST]).toString())
    const text = JSON.stringify({ ...stored, entries: Object.keys(all).length - 1, ...manifest })
    return Buffer.from(zipSync({ ...all, [MANIFEST]: strToU8(text) }, { level: 0 }))
  }
  const named = (name: string) => () => changed({ [name]: strToU8('x') })
  const flipped = () =>
    Buffer.from(changed({}).toString('latin1').replace('precious', 'previous'), 'latin1')
  const link = () => changed({ 'bot/link': [strToU8('..'), { os: 3, attrs: 0o120777 * 2 ** 16 }] })
  const FOREIGN = /which no backup would/

  const faults: [string, () => Uint8Array, RegExp][] = [
    ['a download that broke off', () => good.subarray(0, -40), /is damaged/],
    ['a changed byte', flipped, /is damaged/],
    ['a missing file', () => changed({}, { entries: 3 }), /has 2 files.*with 3/],
    ['another zip', () => zipSync({ 'a/instructions.md': strToU8('') }), /agentdir install/],
    ['a newer format', () => changed({}, { format: 2 }), /Update agentdir/],
    ['a path upwards', named('bot/../outside'), FOREIGN],
    ['a path upwards on Windows', named('bot/a\\..\\..\\outside'), FOREIGN],
    ['a drive', named('bot/C:outside'), FOREIGN],
    ['a file beside bot/', named('outside'), FOREIGN],
    ['a link', link, FOREIGN],
  ]
  for (const [fault, archive, message] of faults) {
    it(`refuses ${fault}, and touches nothing`, async () => {
      const { code, stderr, around, before } = await restoreOver(archive(), '--replace')
      assert.equal(code, 1)
      assert.match(stderr, message)
      assert.deepEqual(contentsOf(around), before)
    })
  }

  it('names a file that the system cannot hold, and restores the rest', async () => {
    const { code, stderr, around } = await restoreOver(
      named(`bot/${'长'.repeat(200)}`)(),
      '--replace',
    )
    assert.equal(code, 1)
    assert.match(stderr, /长 was not restored/)
    assert.equal(contentsOf(around)['bot/a.txt'], 'precious')
  })
})
