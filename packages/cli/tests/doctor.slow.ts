import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { dump } from 'js-yaml'
import { AT_BOT, SENDER, startOneBotProgram, text } from '../../../tests/adapters/onebot-server'
import { startProvider } from '../../../tests/providers'
import { type Files, tempFolder, writeFiles } from '../../../tests/support/files'
import { freePort } from '../../../tests/support/site'
import { until } from '../../../tests/support/wait'
import { agentdir, CHINESE, occupyPort, type Options, startBot } from './command'

const TOKEN = 'napcat-token-of-mine'
const GROUP = 876543210
const AGENT = { 'agents/gm/instructions.md': 'You run games.' }
const ASKING = {
  'agents/gm/agent.acl': `mcp_servers "search" {
    url     = "http://127.0.0.1:1/mcp"
    headers = { Authorization = env("SEARCH_KEY") }
  }`,
}

function botFolder(plugins: object, files: Files = AGENT) {
  const dir = tempFolder()
  const usual = {
    http: {},
    'database-sqlite': {},
    'agentdir-host': {},
    agentdir: { bindings: [{ agent: 'gm' }] },
  }
  writeFiles(dir, { 'koishi.yml': dump({ plugins: { ...usual, ...plugins } }), ...files })
  return dir
}

const onebot = (endpoint: string, more = {}) => ({
  protocol: 'ws',
  selfId: '20002',
  token: TOKEN,
  endpoint,
  ...more,
})

/** Runs the doctor, and sees that it prints none of the `secrets`. */
async function doctor(dir: string, secrets: string[] = [], options?: Options) {
  const { code, stdout, stderr } = await agentdir(['doctor', '--dir', dir], options)
  assert.equal(stderr, '')
  for (const secret of [dir, TOKEN, '20002', String(GROUP), ...secrets]) {
    assert.ok(!stdout.includes(secret), `${secret} is in:\n${stdout}`)
  }
  assert.doesNotMatch(stdout, /\{\w+\}/)
  assert.equal(code, /^\[(FAIL|故障)]/m.test(stdout) ? 1 : 0)
  return stdout
}

function assertLines(report: string, ...lines: RegExp[]) {
  for (const line of lines) assert.match(report, line)
}

describe('agentdir doctor', () => {
  it("names each wrong value of a stopped bot's models and OneBot accounts", async () => {
    const [deepseek, claude] = await Promise.all([
      startProvider('deepseek', { keysWithoutBalance: ['key-with-no-money'] }),
      startProvider('anthropic'),
    ])
    const { server, state } = await startOneBotProgram('NapCat', TOKEN)
    const closed = `127.0.0.1:${await freePort()}`
    const like = (id: string, more: object) => ({ ...deepseek.provider, id, ...more })
    claude.otherwise('OK')
    const dir = botFolder({
      'agentdir-host': {
        maxRetries: 0,
        providers: [
          claude.provider,
          like('wrong', { apiKey: '${{ env.MY_KEY }}' }),
          like('poor', { apiKey: 'key-with-no-money' }),
          like('fine', {}),
          like('down', { baseURL: `http://${closed}/private-path/v1` }),
        ],
        chatModel: `wrong:${deepseek.model}`,
        fallbackModels: [`poor:${deepseek.model}`, 'fine:typo', 'down:any', claude.chatModel],
      },
      'adapter-onebot:a': onebot(server.ws),
      'adapter-onebot:b': onebot(`${server.ws}/?access_token=in-the-query`, {
        token: 'a-wrong-one',
      }),
      'adapter-onebot:c': onebot(server.ws, { selfId: '31415926' }),
      'adapter-onebot:d': onebot(`ws://me:in-the-url@${closed}`),
      'adapter-onebot:e': onebot(closed),
    })
    writeFiles(dir, { '.env': 'MY_KEY=my-wrong-key-wxyz' })
    const before = fs.readdirSync(dir, { recursive: true })

    const secrets = [
      'my-wrong-key',
      'wxyz',
      'no-money',
      'private-path',
      'in-the-',
      'a-wrong-one',
      '314159',
    ]
    assertLines(
      await doctor(dir, secrets),
      /\[FAIL] The bot is not running.*agentdir start/,
      /\[FAIL] The model wrong:.*refused the key. Check apiKey/,
      /\[WARN] The model poor:.*Add money/,
      /\[WARN] The model fine:typo.*Check the model's name/,
      /\[WARN] The model down:any.*cannot be reached/,
      /\[ OK ] The model anthropic:\S+ answered/,
      /\[ OK ] .* is signed in as \*\*\*02\./,
      /\[FAIL] .* refuses the token/,
      /\[WARN] .* signed in as \*\*\*02, but selfId is \*\*\*26/,
      /\[FAIL] Nothing answers at ws:\/\/127.0.0.1:\d+ \(ECONNREFUSED\)/,
      /\[FAIL] .* has no usable endpoint/,
    )
    assert.equal(claude.requests.length, 1)
    assert.deepEqual(new Set(state.actions), new Set(['get_login_info']))
    assert.deepEqual(fs.readdirSync(dir, { recursive: true }), before)
  })

  it('tells of agents, bindings, approvals, values and plugins, in Chinese too', async () => {
    const { server, port } = await occupyPort()
    const bindings = [
      { agent: 'gm', platform: 'qq' },
      { agent: 'lost', platform: 'sandbox', persona: 'not-for-a-binding' },
      { agent: 'bad', platform: 'sandbox' },
    ]
    const dir = botFolder(
      {
        agentdir: { bindings },
        server: { port },
        'adapter-onebot': { protocol: 'ws-reverse', selfId: '20002' },
        'no-such-plugin': {},
        logger: { maxAge: 'a-private-value' },
      },
      {
        ...AGENT,
        ...ASKING,
        'agents/painter/instructions.md': 'x',
        'agents/painter/agent.acl': 'draw {}\nweb {}\nhttp "my-own.example.com" {}',
        'agents/bad/instructions.md': 'x',
        'agents/bad/agent.acl': '\nwill {',
      },
    )
    const [english, chinese] = await Promise.all([
      doctor(dir, ['a-private-value', 'not-for-a-binding', 'my-own']),
      doctor(dir, ['my-own'], { env: CHINESE }),
    ]).finally(() => server.close())
    assertLines(
      english,
      /\[FAIL] It cannot start: Port \d+ on 127.0.0.1 is in use/,
      /\[FAIL] The plugin no-such-plugin is not installed/,
      /\[FAIL] The plugin logger does not accept its setting maxAge/,
      /\[WARN] The setting agentdir.bindings\[1].persona has a mistake/,
      /\[FAIL] No model is set/,
      /\[FAIL] The agent bad does not load, because of agent.acl:2/,
      /\[WARN] The agent gm waits for your approval of ".* the MCP server search"/,
      /\[WARN] The agent painter waits for your approval of "Send requests to a host"/,
      /\[WARN] The agent gm reads SEARCH_KEY with env\(\)/,
      /\[WARN] The agent painter cannot draw. Set imageModel/,
      /\[FAIL] A binding names the agent lost/,
      /\[WARN] A binding is for the platform qq/,
      /\[FAIL] No agent is bound on onebot.*under Channels/,
    )
    assert.match(chinese, /配置项 agentdir.bindings\[1].persona 有误/)
    assert.match(chinese, /painter 在等你批准“打开公网链接”/)
    assert.match(chinese, /painter 在等你批准“画图，费用由你承担/)
    assert.match(chinese, /\[故障] onebot 上没有绑定智能体/)
    assert.equal(chinese.split('\n').length, english.split('\n').length)
  })

  it('has a word for a bot that cannot start', async () => {
    const broken = { 'koishi.yml': 'plugins:\n  a:\n    apiKey: near-the-mistake\n   b: 1\n' }
    const [none, yaml, database, core] = await Promise.all([
      doctor(tempFolder()),
      doctor(botFolder({}, broken), ['near-the-mistake']),
      doctor(botFolder({}, { ...AGENT, 'data/koishi.db': 'not a database '.repeat(99) })),
      doctor(botFolder({ agentdir: { root: ['a-private-value'] } }), ['a-private-value']),
    ])
    assert.match(none, /\[FAIL] There is no bot's folder.*--dir/)
    assert.match(yaml, /\[FAIL] koishi.yml has a mistake at or before line 4/)
    assertLines(database, /\[FAIL] The database is damaged.*agentdir restore/, /The agent gm loads/)
    assert.match(core, /\[FAIL] The plugin agentdir does not accept its setting root/)
  })

  it('asks a running bot, which has its own environment, and later reads its data', async () => {
    const model = await startProvider('compatible')
    const { server, state, nextId } = await startOneBotProgram('NapCat', TOKEN)
    const env = {
      OPENAI_BASE_URL: model.baseURL,
      OPENAI_API_KEY: model.provider.apiKey,
      OPENAI_MODEL: model.model,
    }
    const bindings = [{ agent: 'gm', platform: 'onebot' }]
    const dir = botFolder({
      server: { port: await freePort() },
      agentdir: { bindings, operators: [`onebot:${SENDER.user_id}`] },
      'adapter-onebot': onebot(server.ws, { responseTimeout: 1000 }),
    })
    model.otherwise('OK')
    const bot = await startBot(dir, { env })
    await until(() => state.actions.includes('get_login_info'))
    async function say(...message: object[]) {
      const count = state.sent.length
      const from = { self_id: 20002, user_id: SENDER.user_id, sender: SENDER }
      const where = { message_type: 'group', group_id: GROUP }
      const time = Math.floor(Date.now() / 1000)
      server.push({ post_type: 'message', message_id: nextId(), time, message, ...from, ...where })
      await until(() => state.sent.length > count, 'a reply')
    }

    await say(AT_BOT, text(' my cat is called Mochi'))
    const secrets = ['Mochi', SENDER.nickname, SENDER.card, state.groupName, env.OPENAI_API_KEY]
    assertLines(
      await doctor(dir, secrets),
      /\[ OK ] The database is sound/,
      /\[ OK ] The onebot account \*\*\*02 is online/,
      /\[ OK ] The model env:\S+ answered/,
      /\[ OK ] Last heard .* in onebot \*\*\*10: gm replied/,
      /Faults: 0, warnings: 0/,
    )

    await say(text('agentdir.pause'))
    model.options.keys = []
    const paused = /\[WARN] Channels that are paused or muted: 1 \(onebot \*\*\*10\)/
    const [chinese, english] = await Promise.all([
      doctor(dir, secrets, { env: CHINESE }),
      doctor(dir, secrets),
    ])
    assertLines(chinese, /\[故障] 模型 env:.*apiKey/, /已停用/)
    for (const report of [chinese, english]) assert.match(report.split('\n')[1], /^\[( OK |正常)]/)
    assert.equal(state.sent.length, 2)
    assert.doesNotMatch(String(fs.readdirSync(join(dir, 'data'))), /doctor/)

    await bot.stop()
    const stored = fs.readFileSync(join(dir, 'data/koishi.db'))
    assertLines(await doctor(dir, secrets), /The bot is not running/, paused)
    assert.deepEqual(fs.readFileSync(join(dir, 'data/koishi.db')), stored)
  })
})
