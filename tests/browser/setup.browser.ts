import assert from 'node:assert/strict'
import { chmodSync, mkdirSync, readFileSync, rmdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { load } from 'js-yaml'
import type { Page } from 'playwright-core'
import { AT_BOT, SENDER, startOneBotProgram, text } from '../adapters/onebot-server'
import { startServer } from '../adapters/server'
import { startProvider } from '../providers'
import { freePort } from '../support/site'
import { until } from '../support/wait'
import { pick, type Site, useSite } from './support'

const KEY = 'sk-stand-in-key'
const CARD = { spec: 'chara_card_v2', data: { name: 'Mira', description: 'A lighthouse keeper.' } }

const field = (page: Page, name: string) => page.getByLabel(name, { exact: true })
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
const choose = (page: Page, name: string) => page.locator('.el-radio', { hasText: name }).click()
const see = (page: Page, words: string) => page.getByText(words).waitFor()
const ticked = (page: Page) => page.locator('.steps .done')
const savedText = (site: Site) => readFileSync(join(site.dir, 'koishi.yml'), 'utf8')
const saved = (site: Site) => load(savedText(site))['plugins']

async function submit(page: Page, button: string, values: Record<string, string>, outcome: string) {
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value)
  await press(page, button)
  await see(page, outcome)
}

describe('a first run', () => {
  const site = useSite({ model: false, plugins: { 'agentdir-host': { maxSteps: 9 } } })

  it('gives an English browser English, unless Chinese is chosen afterwards', async () => {
    const page = await site.open('/agentdir', { loggedIn: false, isFirstVisit: true })
    await see(page, "Koishi's form is in Chinese")
    await page.evaluate(() => localStorage.setItem('koishi.console.config', '{"locale":"zh-CN"}'))
    await page.reload()
    await page.locator('.login-hint').waitFor({ state: 'detached' })
    await page.getByText('用户密码登录', { exact: true }).waitFor()
    assert.match(await page.evaluate(() => localStorage['koishi.console.config']), /zh-CN/)
  })

  it('leads past wrong values to an answer in a QQ group', async () => {
    const deepseek = await startProvider('deepseek')
    const page = await site.open()
    await see(page, 'Get started')
    assert.equal(await ticked(page).count(), 0)
    await press(page, 'Set a model')

    const nowhere = `127.0.0.1:${await freePort()}`
    const wrong = { Address: `http://${nowhere}`, 'API key': 'sk-wrong', Model: 'deepseek-flush' }
    await submit(page, 'Test and save', wrong, 'cannot be reached')
    await submit(
      page,
      'Test and save',
      { Address: `${deepseek.origin}/chat/x` },
      'not a model service',
    )
    await submit(page, 'List its models', { Address: deepseek.baseURL }, 'refused the key')
    await submit(
      page,
      'Test and save',
      { 'API key': ` Bearer ${KEY} ` },
      'does not have this model',
    )
    assert.doesNotMatch(savedText(site), /providers/)

    await page.getByRole('link', { name: 'Ledger' }).click()
    await page.goBack()
    await page.reload()
    await press(page, 'List its models')
    await press(page, 'deepseek-flash')
    deepseek.script('OK')
    await submit(page, 'Test and save', {}, 'It is saved')
    await see(page, 'The bot uses deepseek:deepseek-flash')
    assert.deepEqual(saved(site)['agentdir-host:host'], {
      maxSteps: 9,
      providers: [{ id: 'deepseek', type: 'deepseek', baseURL: deepseek.baseURL, apiKey: KEY }],
      chatModel: 'deepseek:deepseek-flash',
    })

    await press(page, 'Next: Create an agent')
    await page.locator('article', { hasText: 'helpdesk' }).getByRole('button').click()
    await press(page, 'Install')
    await see(page, 'You have helpdesk')
    await press(page, 'Import a character card')
    const card = {
      name: 'mira.json',
      mimeType: 'application/json',
      buffer: Buffer.from(JSON.stringify(CARD)),
    }
    await page.locator('input[type=file]').setInputFiles(card)
    await press(page, 'Install')
    await see(page, 'You have Mira')

    await press(page, 'Next: Connect a platform')
    const token = await field(page, 'Token').inputValue()
    assert.match(token, /^\w{24}$/)
    const napcat = await startOneBotProgram('NapCat', token)
    const [account, address] = ["The bot's QQ number", "NapCat's address"]
    await submit(
      page,
      'Save and connect',
      { [account]: 'my bot', [address]: nowhere },
      'digits only',
    )
    await submit(page, 'Save and connect', { [account]: '20002' }, 'Nothing answers')
    await submit(
      page,
      'Save and connect',
      { [address]: napcat.server.ws, Token: '' },
      'Paste the token',
    )
    await submit(page, 'Save and connect', { Token: 'wrong' }, 'refused the token')
    await submit(page, 'Save and connect', { Token: token }, 'Bot · 20002')
    assert.equal(saved(site)['group:adapters']['adapter-onebot:onebot'].token, token)

    await press(page, 'Next: Bind a group')
    let id = 0
    const mention = (words: string) =>
      napcat.server.push({
        post_type: 'message',
        message_type: 'group',
        group_id: 555,
        self_id: 20002,
        user_id: SENDER.user_id,
        sender: SENDER,
        time: Math.floor(Date.now() / 1000),
        message_id: ++id,
        message: [AT_BOT, text(words)],
      })
    mention('anyone there?')
    await pick(page, page.locator('.picker'), 'Mira')
    await see(page, 'All set')
    assert.equal(await ticked(page).count(), 4)

    deepseek.script('The light is on.')
    mention('hello')
    assert.match(JSON.stringify(await until(() => napcat.state.sent[0])), /The light is on\./)
    assert.match(deepseek.requests.at(-1)!.system, /lighthouse keeper/)

    await page.getByRole('link', { name: 'Agents', exact: true }).click()
    await page.getByText('Prompt tokens').first().waitFor()
    await page.getByText('Get started').waitFor({ state: 'detached' })
  }).timeout(180_000)
})

describe('setting up again', () => {
  const host = {
    providers: [{ id: 'main', baseURL: 'http://127.0.0.1:9/v1', apiKey: '${{ env.OLD_KEY }}' }],
    chatModel: 'old',
    aliases: { small: 'tiny' },
    fallbackModels: ['small', 'spare'],
  }
  const site = useSite({
    model: false,
    env: { OLD_KEY: 'sk-old-secret' },
    plugins: { 'agentdir-host': host },
  })
  const call = async (name: string, ...args: unknown[]) =>
    site.socket.call(`agentdir/${name}`, 'en-US', ...args)

  it('adds each service, keeps the rest, and gives no key back', async () => {
    const services = {
      qwen: 'dashscope',
      kimi: 'kimi',
      zhipu: 'zhipu',
      siliconflow: 'compatible',
      openai: 'openai',
      anthropic: 'anthropic',
      gemini: 'gemini',
      ollama: 'ollama',
      other: 'relay',
    } as const
    for (const [preset, name] of Object.entries(services)) {
      const service = await startProvider(name)
      service.otherwise('OK')
      const form = { preset, baseURL: service.baseURL, apiKey: KEY }
      for (const apiKey of [KEY, '']) {
        await until(async () => (await call('setupProgress')).value.isOwnHost)
        const { value } = await call('setModel', { ...form, apiKey }, service.model)
        assert.equal(value.model, `${preset}:${service.model}`, JSON.stringify(value))
      }
    }
    const { providers, aliases, fallbackModels } = saved(site)['agentdir-host:host']
    assert.equal(providers.length, 10)
    assert.deepEqual(providers[0], host.providers[0])
    assert.deepEqual([aliases, fallbackModels], [{ small: 'main:tiny' }, ['small', 'main:spare']])
    assert.doesNotMatch(JSON.stringify(await call('setupProgress')), /sk-/)

    const elsewhere = await startProvider('kimi')
    const { value } = await call('listModels', { preset: 'kimi', baseURL: elsewhere.baseURL })
    assert.equal(value.problem.cause, 'key')
  })

  it('changes nothing if a value would run as code, or the file cannot be written', async () => {
    const before = savedText(site)
    const form = { account: '20002', endpoint: `127.0.0.1:${await freePort()}`, secret: 'token' }
    assert.match(
      (await call('connectAccount', 'onebot', { ...form, secret: '${{1}}' })).error,
      /as code/,
    )
    const inTheWay = join(site.dir, 'koishi.yml.tmp')
    mkdirSync(inTheWay)
    assert.match((await call('connectAccount', 'onebot', form)).error, /could not be written/)
    rmdirSync(inTheWay)
    assert.equal(savedText(site), before)
    assert.equal((await call('listAccounts')).value[0].hasSecret, false)
  })

  it('undoes no edit made by hand, and leaves the file as private as it was', async () => {
    const [file, before] = [join(site.dir, 'koishi.yml'), savedText(site)]
    const service = await startProvider('kimi')
    const form = { preset: 'kimi', baseURL: service.baseURL, apiKey: KEY }
    const account = { account: '20002', endpoint: `127.0.0.1:${await freePort()}`, secret: 'token' }
    writeFileSync(file, `${before}nickname: Mira\n`)
    assert.match((await call('setModel', form, service.model)).error, /was edited after/)
    assert.match((await call('connectAccount', 'onebot', account)).error, /was edited after/)
    assert.equal(savedText(site), `${before}nickname: Mira\n`)
    assert.equal(service.requests.length, 0)

    writeFileSync(file, before)
    chmodSync(file, 0o600)
    service.script('OK')
    assert.ok((await call('setModel', form, service.model)).value.ok)
    assert.equal(statSync(file).mode & 0o777, 0o600)
  })

  it('takes a typed name where a service lists no models', async () => {
    const { http } = await startServer({ answer: () => [404, { error: 'Not Found' }] })
    const page = await site.open('/agentdir?view=setup&step=model')
    await choose(page, 'Another')
    await submit(page, 'List its models', { Address: `${http}/v1` }, 'No models are listed')
    await submit(page, 'Test and save', { Model: 'mine' }, 'not a model service')
  })

  it('names a wrong key in Chinese', async () => {
    const kimi = await startProvider('kimi')
    const page = await site.open('/agentdir?view=setup&step=model', { locale: 'zh-CN' })
    await choose(page, 'Kimi')
    await submit(
      page,
      '测试并保存',
      { 地址: kimi.baseURL, 'API 密钥': 'sk-wrong', 模型: kimi.model },
      '拒绝了这个密钥',
    )
  })

  it('tells why Discord and official QQ do not connect', async () => {
    // Discord: topics/opcodes-and-status-codes.mdx, and the flags in resources/application.mdx.
    let refusal: [number, object] | undefined = [401, { message: '401: Unauthorized', code: 0 }]
    const user = { id: '30003', username: 'Bot' }
    let flags = 0
    const server = await startServer({
      greeting: { op: 10, d: { heartbeat_interval: 60_000 } },
      onFrame({ op }) {
        if (op === 2 && flags) server.push({ op: 0, t: 'READY', d: { user, session_id: 's' } })
      },
      answer: () => refusal ?? [200, { url: server.ws, flags, ...user }],
    })
    const endpoint = server.http
    await site.socket.call('manager/unload', 'adapters', 'adapter-discord:discord', {
      endpoint,
      slash: false,
    })
    // Its other way of signing in has an address that cannot be set.
    await site.socket.call('manager/unload', 'adapters', 'adapter-qq:qq', {
      endpoint,
      authType: 'bot',
    })

    const page = await site.open('/agentdir?view=setup&step=platform')
    await choose(page, 'Discord')
    await submit(page, 'Save and connect', { 'Bot token': 'wrong' }, 'Discord refused the token')
    refusal = undefined
    await submit(
      page,
      'Save and connect',
      { 'Bot token': 'right' },
      'Message Content Intent is off',
    )
    await press(page, 'Switch off')
    await until(() => saved(site)['group:adapters']['~adapter-discord:discord'])
    flags = 1 << 19
    await submit(page, 'Save and connect', {}, 'Bot · 30003')
    assert.doesNotMatch(JSON.stringify(await call('listAccounts')), /right/)

    await choose(page, 'Official QQ')
    await page.getByText('Not published yet').click()
    refusal = [401, { message: '接口访问源IP不在白名单', code: 11298 }]
    await submit(
      page,
      'Save and connect',
      { AppID: '102', AppSecret: 'secret' },
      'is not on the bot',
    )
    refusal = undefined
    await submit(page, 'Save and connect', { AppSecret: 'newer' }, 'Bot · 30003')
  })
})

describe('setting up where the configuration is a script, which cannot be written', () => {
  const script = `module.exports = require(${JSON.stringify(require.resolve('js-yaml'))})
    .load(require('node:fs').readFileSync(__dirname + '/koishi.yml', 'utf8'))`
  const site = useSite({
    files: { 'koishi.config.js': script },
    plugins: { agentdir: { bindings: [{ agent: 'dicey' }] } },
  })

  it('says what to write, and offers no form', async () => {
    const page = await site.open('/agentdir?view=setup&step=model')
    await see(page, 'Give the host lines like these')
    await press(page, 'Next: Create an agent')
    await press(page, 'Next: Connect a platform')
    await see(page, 'Fill in adapter-onebot')
    assert.equal(await page.getByRole('button', { name: 'Save and connect' }).count(), 0)

    // A rule binds every group, but no platform is connected.
    await press(page, 'Next: Bind a group')
    await see(page, 'Is your group missing?')
    assert.equal(await ticked(page).count(), 3)
    assert.equal(await page.getByText('All set').count(), 0)
  })
})

describe('setting up on YesImBot', () => {
  const double = `require(${JSON.stringify(require.resolve('tsx/cjs'))})
    module.exports = require(${JSON.stringify(require.resolve('../conformance/hosts/g3'))})`
  const site = useSite({
    model: false,
    files: { 'double.js': double },
    plugins: { 'agentdir-host': false, './double.js:yes': { baseURL: 'http://127.0.0.1:9/v1' } },
  })

  it('leads to its own settings for the model', async () => {
    const page = await site.open('/agentdir?view=setup&step=model')
    await see(page, 'This bot runs on YesImBot')
    const link = page.getByRole('link', { name: "Open the host's settings" })
    assert.equal(await link.getAttribute('href'), '/plugins/yes')
  })
})
