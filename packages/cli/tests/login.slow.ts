import assert from 'node:assert/strict'
import { readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from '../../../tests/support/site'
import { agentdir, startBot } from './command'
import { openConsole } from './console'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { until } from '../../../tests/support/wait'

const LOGIN_FILE = 'data/console-login.json'
const DATABASE = { 'database-sqlite': { path: 'data/koishi.db' } }

function botFolder(more: object) {
  const plugins = { server: {}, console: {}, config: {}, sandbox: {}, ...more }
  return tempFolder({ 'koishi.json': JSON.stringify({ plugins }) })
}

describe('the login of agentdir start', () => {
  it('prints its own password until the operator changes it, and can make a new one', async () => {
    const dir = tempFolder()
    const first = await startBot(dir)
    assert.match(first.password!, /^[0-9a-f]{24}$/)
    assert.equal(statSync(join(dir, LOGIN_FILE)).mode & 0o777, 0o600)
    await first.stop()

    const second = await startBot(dir)
    assert.equal(second.password, first.password)
    await (await openConsole(second)).call('user/update', { password: 'my own' })
    await second.stop()

    const third = await startBot(dir)
    assert.match(third.output.stdout, /Login: +admin, with the password that you chose/)
    await assert.rejects(openConsole({ ...third, password: first.password }), /密码错误/)
    const { data } = await openConsole({ ...third, password: 'my own' })
    await third.stop()

    rmSync(join(dir, LOGIN_FILE))
    const fourth = await startBot(dir)
    assert.notEqual(fourth.password, first.password)
    const socket = await openConsole(fourth)
    await assert.rejects(socket.call('login/token', 0, data.user!.token), /令牌已失效/)
  })

  it('uses a password from the configuration, and does not print it', async () => {
    const bot = await startBot(botFolder({ ...DATABASE, auth: { admin: { password: 'secret' } } }))
    assert.match(bot.output.stdout, /Login: +as set under auth/)
    assert.doesNotMatch(bot.output.stdout, /secret/)
    assert.equal((await openConsole({ ...bot, password: 'secret' })).data.user?.authority, 5)
  })

  it('names a damaged login file and leaves it alone', async () => {
    const dir = tempFolder()
    writeFiles(dir, { [LOGIN_FILE]: '{"version":2}' })
    const { code, stderr } = await agentdir([
      'start',
      '--dir',
      dir,
      '--port',
      `${await freePort()}`,
    ])
    assert.equal(code, 1)
    assert.match(stderr, /^Cannot read .*console-login\.json \(its format is unknown\)/)
    assert.equal(readFileSync(join(dir, LOGIN_FILE), 'utf8'), '{"version":2}')
  })

  it('says how to get a login where the configuration has none', async () => {
    const bot = await startBot(botFolder(DATABASE))
    assert.match(bot.output.stdout, /Login: +none[^]*"auth: {}"/)
    const { data } = await openConsole(bot)
    await until(() => data.config, 'the configuration')
  })

  it('locks the console while auth is switched on but not running', async () => {
    const bot = await startBot(botFolder({ auth: {} }))
    assert.match(bot.output.stdout, /the console is locked/)
    const socket = await openConsole(bot)
    await assert.rejects(socket.post('hello'), /unauthorized/)
    assert.equal(socket.data.config, null)
  })

  it('guards logins without the page too', async () => {
    const bot = await startBot(botFolder({ ...DATABASE, auth: {} }))
    await openConsole(bot)
    const stranger = await openConsole({ port: bot.port })
    await assert.rejects(stranger.call('login/token', 0, { $ne: '' }), /refuses/)
  })
})
