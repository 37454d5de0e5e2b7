import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import Auth from '@koishijs/plugin-auth'
import Console from '@koishijs/plugin-console'
import Server from '@koishijs/plugin-server'
import * as page from 'koishi-plugin-agentdir-console'
import { afterTest } from '../../../tests/support/cleanup'
import { setClock } from '../../../tests/support/clock'
import { freePort } from '../../../tests/support/site'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'
import { openConsole } from '../../cli/tests/console'

type Socket = Awaited<ReturnType<typeof openConsole>>

const PASSWORD = 'secret'

async function startConsole() {
  const port = await freePort()
  const helper = scriptAgent('function run() {}')
  helper['agent.acl'] += '\npermissions "job" { confirm = true }'
  const suite = await startSuite({ agents: { helper } })
  const { app } = suite
  const server = app.plugin(Server, { port, selfUrl: 'https://bot.example' })
  // A server that outlives Koishi's own services throws when it is disposed, and stays open.
  afterTest(() => server.dispose())
  app.plugin(Console, {})
  const fork = app.plugin(page, {})
  const names = () =>
    Object.keys(app.get('console')?.listeners ?? {}).filter((n) => n.startsWith('agentdir/'))
  await until(() => app.get('server')?._http.listening && names().length > 0, 'the page')

  async function connect(options: { password?: string; headers?: Record<string, string> } = {}) {
    const socket = await openConsole({ port, ...options })
    afterTest(socket.close)
    return socket
  }

  async function addAuth() {
    app.plugin(Auth, { admin: { password: PASSWORD } })
    await until(async () => app.get('auth') && (await app.database.get('user', 0))[0], 'the admin')
  }

  async function logIn(name: string, authority: number) {
    const password = createHash('sha256').update(PASSWORD).digest('hex')
    await app.database.createUser('test', name, { name, authority, password })
    const socket = await connect()
    await socket.call('login/password', name, PASSWORD)
    return socket
  }

  /** Each listener must refuse, whether Koishi does that for it or it does so itself. */
  async function assertRefused(socket: Socket, denied: string) {
    const answers = names().map(async (name) => {
      const answer = await socket.call(name, 'en-US').catch((error) => ({ denied: error.message }))
      assert.deepEqual(answer, { denied }, name)
    })
    await Promise.all(answers)
  }

  async function assertServed(socket: Socket) {
    const answer = (await socket.call('agentdir/agentOverviews', 'en-US')) as { value?: object[] }
    assert.equal(answer.value?.length, 1)
  }

  async function assertPushedOnlyTo(served: Socket, others: Socket[]) {
    app.emit('agentdir/changed', 'agents')
    await until(() => served.pushes.some(({ type }) => type === 'agentdir/changed'), 'the push')
    for (const other of others) {
      await other.call('ping')
      assert.deepEqual(other.pushes, [])
    }
  }

  const checks = { assertRefused, assertServed, assertPushedOnlyTo }
  return { ...suite, ...checks, core: suite.fork, fork, names, connect, addAuth, logIn }
}

describe('a call from the console page', () => {
  it('is refused with the cause when an argument is missing or of the wrong type', async () => {
    const site = await startConsole()
    await site.addAuth()
    const operator = await site.logIn('operator', 4)
    async function errorOf(name: string, locale: string, ...args: unknown[]) {
      const answer = (await operator.call(name, locale, ...args)) as { error?: string }
      return answer.error ?? ''
    }

    const fields = ['agent', 'search', 'offset', 'limit', 'channel', 'outcome', 'before', 'after']
    const nulls = Object.fromEntries(fields.map((field) => [field, null]))
    const calls = site.names().flatMap((name) =>
      [null, 7, ['x'], nulls].flatMap((bad) => [
        [name, 'en-US', bad, bad, bad, bad] as const,
        // No agent can have this name, so that no call changes anything.
        [name, 'en-US', 'no body', bad, bad, bad] as const,
        [name, 'en-US', 'no body', 'a.md', 'text', bad] as const,
      ]),
    )
    const errors = await Promise.all(
      calls.map(
        async ([name, locale, ...args]) => `${name}: ${await errorOf(name, locale, ...args)}`,
      ),
    )
    const raw = /Cannot (read|destructure)|is not (a function|iterable)|must be of type/
    assert.deepEqual(
      errors.filter((error) => raw.test(error)),
      [],
    )

    assert.equal(
      await errorOf('agentdir/stageUpload', 'en-US', 'a.zip', 7),
      'Argument 2 of "stageUpload" is not valid: expected string but got 7',
    )
    assert.match(await errorOf('agentdir/unbindChannel', 'zh-CN', {}), /第 1 个参数无效.*platform/)
    assert.equal(await errorOf('agentdir/tokenUsage', 'en-US', null), '')
  })
})

describe('access to the console page', () => {
  it('is for operators who are logged in, and ends when the plugin does', async () => {
    const site = await startConsole()
    await site.addAuth()
    const operator = await site.logIn('operator', 4)
    const others = [await site.connect(), await site.logIn('member', 3), await site.logIn('old', 5)]
    const old = Object.values(site.app.console.clients).find(({ auth }) => auth?.name === 'old')
    old!.auth!.expiredAt = Date.now() - 1

    await site.assertServed(operator)
    for (const socket of others) await site.assertRefused(socket, 'unauthorized')
    await site.assertPushedOnlyTo(operator, others)
    assert.match(JSON.stringify(operator.data.schema), /helper/)
    assert.doesNotMatch(JSON.stringify(others[0].data), /helper/)

    const ask = (name: string, ...args: unknown[]) =>
      operator.call(`agentdir/${name}`, 'zh-CN', ...args)
    assert.match(JSON.stringify(await ask('exportAgent', '../agents/helper')), /没有这个智能体/)
    assert.match(JSON.stringify(await ask('followTrial', 'gone')), /已经结束/)
    const { tasks } = site.app.agentdir
    await ask('tryScript', 'helper', 'job', {})
    await until(() => tasks.confirmations().length > 0, 'the trial to wait')

    const [name] = site.names()
    site.fork.dispose()
    await until(() => tasks.turns().length === 0, 'the trial to stop')
    assert.deepEqual(site.names(), [])
    await assert.rejects(operator.call(name, 'en-US'), /not implemented/)
  })

  it("is for nobody without auth, or by the operator's choice for the bot's own pages", async () => {
    const site = await startConsole()
    const script = await site.connect()
    await site.assertRefused(script, 'no-auth')

    site.fork.update({ allowWithoutLogin: true })
    await until(() => site.names().length > 0, 'the page to reload')
    const from = (origin: string, host: string) => site.connect({ headers: { origin, host } })
    await site.assertServed(script)
    await site.assertServed(await from('http://localhost:5140', 'localhost:5140'))
    await site.assertServed(await from('http://[::1]:5140', '[::1]:5140'))
    await site.assertServed(await from('https://bot.example', '127.0.0.1:5140'))

    const foreign = [
      await from('https://other.example', '127.0.0.1:5140'),
      await from('http://127.0.0.1:8080', '127.0.0.1:5140'),
      await from('http://rebound.example:5140', 'rebound.example:5140'),
      await from('null', '127.0.0.1:5140'),
    ]
    for (const socket of foreign) await site.assertRefused(socket, 'foreign-origin')
    await site.assertPushedOnlyTo(script, foreign)
  })

  it('cannot be had through the auth plugin, even while the agents are not loaded', async () => {
    const site = await startConsole()
    await site.addAuth()
    site.core.dispose()
    const operator = await site.logIn('operator', 4)
    const [member, stranger] = [await site.logIn('member', 1), await site.connect()]
    const { id, token } = operator.data.user!

    const attempts: [Socket, string, ...unknown[]][] = [
      [stranger, 'login/token', id, { $ne: '' }],
      [stranger, 'login/password', { $ne: '' }, PASSWORD],
      [stranger, 'login/platform', 'test', 'member'],
      [member, 'login/platform', 'test', 'operator'],
      [member, 'user/update', { authority: 5 }],
      [member, 'user/update', { password: '' }],
      [member, 'user/update', { name: { $: 'password' } }],
      [member, 'user/update', { config: { copy: { $: 'password' } } }],
      [member, 'user/delete-token', { $gt: 0 }],
    ]
    for (const [socket, ...call] of attempts) {
      await assert.rejects(socket.call(...call), /agentdir-console refuses/, JSON.stringify(call))
    }

    await member.call('user/update', { name: 'Mei', config: { locale: 'zh-CN' } })
    const saved = await site.app.database.getUser('test', 'member', ['name', 'authority'])
    assert.deepEqual(saved, { name: 'Mei', authority: 1 })

    const code = (await stranger.call('login/platform', 'test', 'operator')) as { token: string }
    await site.ask(code.token, { userId: 'operator' })
    await until(() => stranger.data.user?.name === 'operator', 'the login through chat')
    await member.call('login/token', id, token)
    assert.equal(member.data.user?.name, 'operator')
  })
})

describe('a login to the console', () => {
  it('ends in every tab when it is signed out or removed, and everywhere with its password', async () => {
    const site = await startConsole()
    await site.addAuth()
    const logIn = () => site.connect({ password: PASSWORD })
    async function tabOf({ data }: Socket) {
      const tab = await site.connect()
      await tab.call('login/token', data.user!.id, data.user!.token)
      return tab
    }
    async function assertEnded(socket: Socket) {
      await site.assertRefused(socket, 'unauthorized')
      await until(() => socket.data.user === null, 'the tab to be told')
    }
    const [home, phone, work, lost] = [await logIn(), await logIn(), await logIn(), await logIn()]
    const colleague = await site.logIn('colleague', 4)

    const tab = await tabOf(home)
    await home.call('user/logout')
    await assertEnded(tab)

    const [{ inc }] = await site.app.database.get('token', { token: lost.data.user!.token })
    await phone.call('user/delete-token', inc)
    await assertEnded(lost)

    await phone.call('user/update', { config: { locale: 'zh-CN' } })
    await site.assertServed(work)
    const { id, token } = work.data.user!
    await phone.call('user/update', { password: 'another' })
    await assertEnded(work)
    await assertEnded(phone)
    await assert.rejects(work.call('login/token', id, token), /令牌已失效/)
    await site.assertServed(colleague)
    await site.assertServed(await site.connect({ password: 'another' }))
  })

  it("ends with the password in the auth plugin's settings, and with no other setting", async () => {
    const site = await startConsole()
    await site.addAuth()
    const admin = await site.connect({ password: PASSWORD })
    const colleague = await site.logIn('colleague', 4)
    const [fork] = site.app.registry.get(Auth)!.children
    async function save(config: object) {
      fork.update(config)
      await until(() => site.app.get('auth'))
    }

    await save({ admin: { password: PASSWORD }, loginTokenExpire: 120_000 })
    await site.assertServed(admin)
    await save({ admin: { password: 'another' } })
    await until(async () => (await site.app.database.get('token', { id: 0 })).length === 0)
    await site.assertRefused(admin, 'unauthorized')
    await site.assertServed(colleague)
  })

  it('takes five wrong passwords a minute from an address, on however many sockets', async () => {
    const site = await startConsole()
    await site.addAuth()
    setClock('2030-01-01T00:00:00Z')
    const operator = await site.connect({ password: PASSWORD })
    const tab = await site.connect()
    const tries = Array.from({ length: 7 }, () => tab.call('login/password', 'admin', 'wrong'))
    await Promise.allSettled(tries)
    const told = tab.pushes.map(({ body }) => body).sort()
    assert.deepEqual(told, ['wait', 'wait', 'wrong', 'wrong', 'wrong', 'wrong', 'wrong'])

    const other = await site.connect()
    await assert.rejects(other.call('login/password', 'admin', PASSWORD), /too many/)
    await site.assertServed(operator)
    setClock('2030-01-01T00:01:00Z')
    await other.call('login/password', 'admin', PASSWORD)
    await site.assertServed(other)
  })
})

describe('an agent that is added on the page', () => {
  it("gets the browser's time zone", async () => {
    const { app, addAuth, logIn } = await startConsole()
    await addAuth()
    const socket = await logIn('operator', 4)
    await socket.call('agentdir/createAgent', 'en-US', 'made', 'Asia/Tokyo')
    const card = Buffer.from(JSON.stringify({ name: 'Mira', first_mes: 'Ahoy.' }))
    const id = app.agentdir.staging.add({ name: 'card.json', bytes: card })
    const choice = { pick: 'Mira', name: 'Mira' }
    await socket.call('agentdir/installStaged', 'en-US', id, choice, false, 'Europe/Berlin')
    const zoneOf = (agent) =>
      app.agentdir.list().find(({ name }) => name === agent)?.snapshot?.timezone
    assert.deepEqual([zoneOf('made'), zoneOf('Mira')], ['Asia/Tokyo', 'Europe/Berlin'])
  })
})
