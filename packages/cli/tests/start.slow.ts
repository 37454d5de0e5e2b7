import assert from 'node:assert/strict'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { join } from 'node:path'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { callTool, startModel, textsOf } from '../../../tests/support/model'
import { agentdir, API_KEY, BIN, modelEnv, occupyPort, startBot } from './command'
import { assertForms, assertPageServed, openConsole } from './console'

const read = (...path: string[]) => readFileSync(join(...path), 'utf8')

function filesHolding(dir: string, text: string) {
  const data = readdirSync(join(dir, 'data'), { recursive: true, encoding: 'utf8' })
  return [...readdirSync(dir), ...data.map((name) => join('data', name))]
    .filter((name) => statSync(join(dir, name)).isFile())
    .filter((name) => read(dir, name).includes(text))
}

describe('agentdir start', () => {
  it('fills a new folder, plays in the sandbox with no model, and stops cleanly', async () => {
    const dir = join(tempFolder(), '我的 bot')
    const bot = await startBot(dir)
    const config = read(dir, 'koishi.yml')
    assert.ok(bot.output.stdout.includes(`http://127.0.0.1:${bot.port}/sandbox`))
    assert.match(bot.output.stdout, /Model: +none yet.*\s+\S+\/agentdir\?view=setup/)

    const stranger = await openConsole({ port: bot.port })
    await assert.rejects(stranger.post('roll 1d1'), /unauthorized/)

    const page = await openConsole(bot)
    assert.match(await page.say('roll 1d1+41'), /42/)
    assert.match(await page.say('hello'), /model/)

    const { code, stdout, stderr } = await bot.stop('SIGTERM')
    assert.deepEqual({ code, stderr }, { code: 0, stderr: '' })
    assert.doesNotMatch(stdout, /\[[EW]\] app/)
    assert.match(read(dir, 'data/koishi.db'), /^SQLite format 3[^]*Alice/)
    assert.equal(read(dir, 'koishi.yml'), config)
  })

  it('keeps what the user changed, and shows every form with no link in the folder', async () => {
    const [first, moved] = [join(tempFolder(), 'bot'), join(tempFolder(), 'bot')]
    await (await startBot(first)).stop()
    const edits = {
      'koishi.yml': `# mine\n${read(first, 'koishi.yml')}`,
      'package.json': '{ "name": "mine" }',
      'agents/dicey/instructions.md': 'You are mine.',
    }
    writeFiles(first, edits)
    renameSync(first, moved)

    const page = await openConsole(await startBot(moved))
    await assertForms(page)
    await assertPageServed(page)
    const entries = readdirSync(moved, { recursive: true, withFileTypes: true })
    assert.deepEqual(
      entries.filter((entry) => entry.isSymbolicLink()),
      [],
    )
    for (const [file, content] of Object.entries(edits)) assert.equal(read(moved, file), content)
  })

  it("loads the operator's own plugins, among the links that 0.1.0 left", async () => {
    const plugin = (name: string) => ({
      'package.json': JSON.stringify({ name: `koishi-plugin-${name}`, version: '1.0.0' }),
      'index.js': `exports.Config = require('koishi').Schema.object({})
        exports.apply = (ctx) => {
          ctx.command('${name}').action(() => require('koishi-plugin-agentdir-host').name)
        }`,
    })
    const dir = tempFolder()
    const pathOf = (name: string) => join(dir, 'node_modules', `koishi-plugin-${name}`)
    await (await startBot(dir)).stop()
    writeFiles(dir, { 'koishi.yml': `${read(dir, 'koishi.yml')}  copied: {}\n  linked: {}\n` })
    writeFiles(pathOf('copied'), plugin('copied'))

    const gone = join(dir, 'old-installation')
    const links = {
      linked: tempFolder(plugin('linked')),
      agentdir: gone,
      removed: gone,
      'agentdir-host': tempFolder({ 'index.js': 'exports.name = "an old copy"' }),
      'agentdir-maze': join(__dirname, '../../../external/maze'),
    }
    for (const [name, target] of Object.entries(links))
      symlinkSync(target, pathOf(name), 'junction')
    // What a copy makes of a link.
    mkdirSync(pathOf('agentdir-console'))
    writeFiles(dir, { 'node_modules/koishi-plugin-adapter-onebot': gone })

    const bot = await startBot(dir)
    const page = await openConsole(bot)
    await assertForms(page, ['koishi-plugin-copied', 'koishi-plugin-linked'])
    await assertPageServed(page)
    assert.equal(await page.say('copied'), 'agentdir-host')
    assert.equal(await page.say('linked'), 'agentdir-host')
    assert.doesNotMatch((await bot.stop()).stdout, /\[[EW]\] (app|config)/)
  })

  it("uses the environment's model until the console sets one, and never stores its key", async () => {
    const [dir, model] = [tempFolder(), await startModel()]
    await (await startBot(dir)).stop()
    const bot = await startBot(dir, { env: modelEnv(model) })
    const page = await openConsole(bot)
    model.script(callTool('evalJsCode', { code: 'return 6 * 7' }), 'Done.', 'Hello.')
    assert.equal(await page.say('work it out'), 'Done.')
    assert.match(textsOf(model.requests[1], 'tool')[0], /42/)

    const providers = [{ id: 'own', type: 'openai-compatible', baseURL: model.baseURL }]
    await page.call('manager/reload', '', 'agentdir-host:host', { providers, chatModel: 'own:set' })
    assert.equal(await page.say('again'), 'Hello.')
    const asked = model.requests.map((request) => request.model)
    assert.deepEqual(asked, ['from-env', 'from-env', 'set'])

    await bot.stop()
    assert.deepEqual(filesHolding(dir, API_KEY), [])
    assert.match(read(dir, 'koishi.yml'), /own:set/)
  })

  it('comes back when the console asks for a restart, and ends with its supervisor', async () => {
    const dir = tempFolder()
    const bot = await startBot(dir)
    const before = await openConsole(bot)
    before.send('manager/app-reload', { prefix: ['!'] })
    await bot.started(2)

    const after = await openConsole(bot)
    assert.match(await after.say('!roll 1d1+41'), /42/)
    await bot.stop('SIGKILL')
    await assert.rejects(fetch(`http://127.0.0.1:${bot.port}`))
  })

  it('stops when npm, which started it, is told to stop', async () => {
    // A script that only runs the command, as the shell does for npm.
    const shell = `require('node:child_process').fork(${JSON.stringify(BIN)}, process.argv.slice(2))`
    const bin = join(tempFolder({ 'shell.js': shell }), 'shell.js')
    const dir = tempFolder({ 'koishi.yml': 'plugins: { server: {} }' })
    const bot = await startBot(dir, { bin, env: { npm_lifecycle_script: 'agentdir start' } })
    assert.match((await bot.stop('SIGTERM')).stdout, /server closing/)
  })

  it('says that the port is in use', async () => {
    const { server, port } = await occupyPort()
    afterTest(() => server.close())
    const { code, stderr } = await agentdir(['start', '--dir', tempFolder(), '--port', `${port}`])
    assert.equal(code, 1)
    assert.match(stderr, new RegExp(`^Port ${port} on 127.0.0.1 is in use.*--port\\.\n$`))
  })

  it('refuses to be open to other machines without a login', async () => {
    const byFlag = tempFolder({ 'koishi.yml': 'plugins: { server: {}, ~auth: {} }' })
    const byFile = tempFolder({ 'koishi.yml': 'plugins: { server: { host: "::" } }' })
    // With no database, auth never starts. With no port, nothing listens meanwhile.
    const broken = tempFolder({ 'koishi.yml': 'plugins: { server: { host: "::" }, auth: {} }' })
    for (const args of [[byFlag, '--host', '0.0.0.0'], [byFile], [broken]]) {
      const { code, stderr } = await agentdir(['start', '--dir', ...args])
      assert.equal(code, 1)
      assert.match(stderr, /^Other machines could reach (0\.0\.0\.0|::),.*"auth: {}"/)
    }
    assert.ok(!existsSync(join(byFlag, 'agents')))
  })

  it('warns when the agents cannot start, here for want of a database', async () => {
    const bot = await startBot(
      tempFolder({ 'koishi.yml': 'plugins: { server: {}, agentdir: {} }' }),
    )
    assert.match((await bot.stop()).stderr, /WARNING: the agentdir plugin did not start/)
  })

  it('locates a mistake in koishi.yml and leaves the file alone', async () => {
    const broken = 'plugins:\n  server: {\n'
    const dir = tempFolder({ 'koishi.yml': broken })
    const { code, stderr } = await agentdir(['start', '--dir', dir])
    assert.equal(code, 1)
    assert.match(stderr, /^Cannot read .*koishi\.yml: .*\(3:1\)/)
    assert.doesNotMatch(stderr, /^\s+at /m)
    assert.equal(read(dir, 'koishi.yml'), broken)
  })

  it('says so when --dir is a file', async () => {
    const file = join(tempFolder({ bot: 'text' }), 'bot')
    const { code, stderr } = await agentdir(['start', '--dir', file])
    assert.equal(code, 1)
    assert.match(stderr, /^Cannot set up the folder .*bot: .*\n$/)
  })
})
