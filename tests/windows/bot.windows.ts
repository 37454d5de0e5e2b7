import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { bin } from '../../package.json'
import { modelEnv } from '../../packages/cli/tests/command'
import { assertForms, assertPageServed, openConsole } from '../../packages/cli/tests/console'
import { assertToolCall, npmProject, pack } from '../install/support'
import { takeCleanup } from '../support/cleanup'
import { tempFolder, writeFiles } from '../support/files'
import { startModel, textsOf } from '../support/model'
import { freePort } from '../support/site'
import { PATIENCE_MS, startWindows, windowsPath } from './wine'

/** The packages that npm would choose there. Their scripts could not run here. */
const FOR_WINDOWS = ['--os=win32', '--cpu=x64', '--ignore-scripts']

const INSTRUCTIONS = 'agents/dicey/instructions.md'
const PIRATE = 'You are a pirate.\r\n'
const DATABASE_WITH_ALICE = /^SQLite format 3[^]*Alice/

const read = (...path: string[]) => readFileSync(join(...path), 'utf8')

async function startBotOnWindows() {
  const installation = join(npmProject(...pack(), ...FOR_WINDOWS), 'node_modules/agentdir')
  const [windows, model, port] = [await startWindows(), await startModel(), await freePort()]
  const agentdir = (...args: string[]) =>
    windows.node([windowsPath(join(installation, bin)), ...args], modelEnv(model))

  const dir = join(tempFolder(), '我的 bot')
  const bot = agentdir('start', '--dir', windowsPath(dir), '--port', `${port}`)
  await bot.printed('Press Ctrl-C')
  const password = /password: (\S+)/.exec(bot.read())?.[1]
  const page = await openConsole({ port, password, patienceMs: PATIENCE_MS })
  return { windows, model, agentdir, dir, bot, page }
}

// The steps are one bot's life, in order.
describe('a bot on Node for Windows, under Wine', () => {
  let on: Awaited<ReturnType<typeof startBotOnWindows>>
  let cleanUp: () => Promise<void>

  before(async () => {
    on = await startBotOnWindows().finally(() => (cleanUp = takeCleanup()))
  })
  afterEach(function () {
    if (this.currentTest?.state === 'failed') console.log(on.bot.read())
  })
  after(() => cleanUp())

  it('shows the forms and the page in the console', async () => {
    await assertForms(on.page)
    await assertPageServed(on.page)
  })

  it('runs a script, and chats with a model that runs code', async () => {
    assert.match(await on.page.say('roll 1d1+41'), /42/)
    await assertToolCall(on.model, on.page.say)
  })

  it('shrinks a large picture for the model', async () => {
    const create = { width: 10_000, height: 500, channels: 3, background: 'teal' } as const
    const png = await sharp({ create }).png().toBuffer()
    on.model.script('A teal strip.')
    const image = `<img src="data:image/png;base64,${png.toString('base64')}"/>`
    assert.equal(await on.page.say(`What is this? ${image}`), 'A teal strip.')

    const sent = /base64,([\w+/=]+)/.exec(JSON.stringify(on.model.requests.at(-1)))
    assert.ok(sent, 'the model got no picture')
    const { width, height } = await sharp(Buffer.from(sent[1], 'base64')).metadata()
    assert.deepEqual([width, height], [2000, 100])
  })

  it('loads a file again when it is edited', async () => {
    const { bot, dir, model, page } = on
    writeFiles(dir, { [INSTRUCTIONS]: PIRATE })
    await bot.printed('Reloaded dicey.')
    model.script((request) => (/pirate/.test(textsOf(request, 'system').join()) ? 'Arr.' : 'Hi.'))
    assert.equal(await page.say('Who are you?'), 'Arr.')
  })

  it('refuses a second start in its folder', async () => {
    const port = await freePort()
    const second = on.agentdir('start', '--dir', windowsPath(on.dir), '--port', `${port}`)
    assert.match(await second.ended(1), /A bot already runs/)
  })

  it('is backed up while it runs, and restored elsewhere', async () => {
    const [zip, restored] = [join(tempFolder(), '备份.zip'), tempFolder()]
    await on.agentdir('backup', '--dir', windowsPath(on.dir), '--out', windowsPath(zip)).ended()
    await on.agentdir('restore', windowsPath(zip), '--dir', windowsPath(restored)).ended()
    assert.equal(read(restored, INSTRUCTIONS), PIRATE)
    assert.match(read(restored, 'data/koishi.db'), DATABASE_WITH_ALICE)
  })

  it('stops at Ctrl-C, and leaves no process behind', async () => {
    await on.bot.pressCtrlC()
    const output = await on.bot.ended()
    assert.match(output, /server closing/)
    assert.doesNotMatch(output, /\[[EW]\] /)
    await on.windows.idle()
    assert.match(read(on.dir, 'data/koishi.db'), DATABASE_WITH_ALICE)
  })
})
