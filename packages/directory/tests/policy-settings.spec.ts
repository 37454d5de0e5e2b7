import assert from 'node:assert/strict'
import { parseDuration, parseWho } from '@agentdir/directory'
import { assertRefused, loadAcl, summarize } from './support'

describe('what an agent asks for and allows', () => {
  it('is nothing by default', async () => {
    const { uses, http, permissions, budget } = (await loadAcl('agent {}')).agent
    assert.deepEqual(uses, { bridges: [], commands: [] })
    assert.deepEqual([http, permissions, budget], [[], [], {}])
  })

  it('reads caps in money, and names a wrong currency or amount without refusing', async () => {
    const { agent, diagnostics } = await loadAcl(`budget { money {
      CNY { agent = 5  channel = "0.5"  member = -1 }
      yuan { agent = 1 }
    } }`)
    assert.deepEqual(agent.budget.money, { CNY: { agent: 5, channel: 0.5 } })
    assert.match(diagnostics[0].message, /"member" must be a number of 0 or more/)
    assert.match(diagnostics[1].message, /"yuan" is not a currency/)
  })

  it('reads uses, hosts and budgets', async () => {
    const result = await loadAcl(`
      agent { eval_tools = ["maze", "dice2", "http", "command"] }
      uses { bridges = ["maze", "dice*"]  commands = "echo" }
      http "API.example.com" { headers = { Authorization = env("KEY") } }
      http "例子.test:80" {}
      http "[::1]:8080" {}
      budget { agent = 5000  member = 0 }`)
    const { uses, http, budget } = result.agent
    assert.deepEqual(summarize(result), [])
    assert.deepEqual(uses, { bridges: ['maze', 'dice*'], commands: ['echo'] })
    assert.deepEqual(budget, { agent: 5000, member: 0 })
    assert.deepEqual(http, [
      { host: 'api.example.com', headers: { Authorization: { env: 'KEY' } } },
      { host: 'xn--fsqu00a.test:80', headers: {} },
      { host: '[::1]:8080', headers: {} },
    ])
  })

  it('reads permissions in order, also for tools of others', async () => {
    const result = await loadAcl(`
      permissions "write, edit" { who = ["Admins", 10001]  confirm = true }
      permissions "web_search" { confirm = "caller" }
      permissions "evalJsCode" { who = "nobody" }`)
    assert.deepEqual(summarize(result), [])
    assert.deepEqual(result.agent.permissions, [
      { tool: 'write', who: ['admin', 'user:10001'], confirm: true },
      { tool: 'edit', who: ['admin', 'user:10001'], confirm: true },
      { tool: 'web_search', who: ['everyone'], confirm: 'caller', omits: ['who'] },
      { tool: 'evalJsCode', who: ['nobody'], confirm: false, omits: ['confirm'] },
    ])
  })

  const wipe =
    'scripts "wipe" { path = "scripts/a.js"  allowed_tools = ["read"]  command = "清空名单" }\n'
  const doubts = [
    ['permissions "清空名单" { who = "管理员" }'],
    ['permissions "onebot_ban, mcp__notes__a" {} mcp_servers "notes" { command = "x" }'],
    ['permissions "wipe" { who = ["10001", "discord:mei", "user:owner"] }'],
    ['permissions "清空名册" {}', /guard nothing.*mean "清空名单"/],
    ['permissions "purge_*" {}', /"purge_\*" is known/],
    ['permissions "maze.move" {}', /"maze\.move" is known/],
    ['permissions "清空名单" {} permissions "wipe" {}', /Only that rule counts/],
    ['permissions "wipe" { who = "owner" }', /"owner" is read as one user's id/],
    ['permissions "wipe" { who = ["admin", "群主"] }', /"user:群主"/],
    ['permissions "wipe" { who = "role:123" }', /may fit nobody/],
  ] as const
  for (const [acl, doubt] of doubts) {
    it(`${doubt ? 'doubts' : 'accepts'} ${acl}`, async () => {
      const { agent, diagnostics } = await loadAcl(wipe + acl)
      assert.ok(agent)
      assert.match(diagnostics.map(({ message }) => message).join('\n'), doubt ?? /^$/)
    })
  }

  it('reads the will', async () => {
    const { agent } = await loadAcl(`will {
      keywords = "dice"  follow_up = 45  cooldown = "5分钟"  max_per_hour = 0
      quiet_hours = "23:00-7:30"  ambient = 0.25  settle = "2秒"
    }`)
    assert.deepEqual(agent.will, {
      names: [],
      keywords: ['dice'],
      followUpMs: 45_000,
      settleMs: 2000,
      cooldownMs: 300_000,
      maxPerHour: 0,
      quietHours: { from: 1380, to: 450 },
      ambient: 0.25,
    })
  })

  it('does without a settle that is too long, and says so', async () => {
    const { agent, diagnostics } = await loadAcl('will { settle = "2m" }')
    assert.equal(agent.will.settleMs, undefined)
    assert.match(diagnostics[0].message, /at most "30s"/)
  })

  const refusals = [
    ['http "https://a.test:8443/v1" {}', /http "a\.test:8443"/],
    ['http "*.a.test" {}', /wildcard.*http "api\.a\.test"/],
    ['http "a.test:99999" {}', /not a host/],
    ['http "me@a.test" {}', /not a host/],
    ['http "a.test" { headers = { "X Key" = "v" } }', /cannot name a header/],
    ['http "a.test" { headers = { HOST = "b.test" } }', /Host header/],
    ['http "a.test" { headers = { A = "b\\nc" } }', /line break/],
    ['permissions "write" { who = "admn" }', /mean "admin"/],
    ['permissions "write" { who = [] }', /names no one/],
    ['permissions "write" { who = null }', /names no one/],
    ['permissions "write" { who = 123456789012345678 }', /in quotes/],
    ['permissions "write" { woh = "admin" }', /"woh"/],
    ['permissions "write" { enabled = false }', /"enabled"/],
    ['permissions "write" { confirm = "admin" }', /true, false, "caller"/],
    ['budget { agent = -1 }', /whole number/],
    ['will { cooldown = "soon" }', /length of time/],
    ['will { quiet_hours = "23:00-25:00" }', /23:00-07:00/],
    ['will { quiet_hours = "07:00-07:00" }', /different/],
    ['will { ambient = 2 }', /from 0 to 1/],
  ] as const
  for (const [acl, message] of refusals) {
    it(`refuses ${acl}`, async () => assertRefused(await loadAcl(acl), message))
  }
})

describe('parseWho', () => {
  it('gives one spelling, which it accepts again', () => {
    const who = parseWho([' Admins', 'admin', 'authority：3', 'onebot:1', 'user:admin', 'Ab'])
    assert.deepEqual(who, ['admin', 'authority:3', 'user:onebot:1', 'user:admin', 'user:Ab'])
    assert.deepEqual(parseWho(who), who)
  })

  it('reads other words for a keyword, in both languages', () => {
    assert.deepEqual(parseWho(['管理员', '所有人', 'None']), ['admin', 'everyone', 'nobody'])
  })

  it('names what is neither a keyword nor an id', () => {
    for (const value of ['everybody', 'autority:3', 'authority:x', 'user:', '1, 2', '*', '']) {
      assert.throws(
        () => parseWho([value]),
        ({ message }) => message.startsWith(`"${value}" is`),
      )
    }
  })
})

describe('parseDuration', () => {
  it('reads units in both languages, and a bare number as seconds', () => {
    const texts = ['0', '1.5', '30s', '10 min', '1H30m', '１小时30分钟', '2天']
    const seconds = texts.map((text) => parseDuration(text) / 1000)
    assert.deepEqual(seconds, [0, 1.5, 30, 600, 5400, 5400, 172_800])
  })

  it('gives nothing for anything else', () => {
    for (const text of ['', 'm', '-5s', '1h30', '5 months', '5m!', '9'.repeat(30)]) {
      assert.equal(parseDuration(text), undefined, text)
    }
  })
})
