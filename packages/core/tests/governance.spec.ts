import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterTest } from '../../../tests/support/cleanup'
import { callTool, textsOf } from '../../../tests/support/model'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { latch, until } from '../../../tests/support/wait'

const GROUP = { channelId: 'group' }
const ADMIN = { ...GROUP, userId: 'boss', event: { member: { roles: [{ id: 'admin' }] } } }

function agentWith(blocks, source = "const run = () => 'ran'", tools = ['state']) {
  const files = scriptAgent(source, tools, 'command = "job"')
  return { gm: { ...files, 'agent.acl': `${files['agent.acl']}\n${blocks}` } }
}

describe('permission rules', () => {
  const runs = async (ask, from) => (await ask('job', { ...GROUP, ...from }))[0] === 'ran'

  it('name authorities, users or nobody', async () => {
    const { app, ask, edit } = await startSuite({
      agents: agentWith('permissions "job" { who = ["authority:2", "ann", "other:bob"] }'),
    })
    await app.database.createUser('test', 'senior', { authority: 2 })
    const allowed = []
    for (const userId of ['senior', 'ann', 'bob', 'mallory']) {
      if (await runs(ask, { userId, name: 'ann' })) allowed.push(userId)
    }
    assert.deepEqual(allowed, ['senior', 'ann'])

    await edit('gm', agentWith('permissions "j*" { who = "nobody" }').gm)
    assert.equal(await runs(ask, ADMIN), false)
  })

  it('go by the most specific pattern, and the operator’s override the folder’s', async () => {
    const agents = agentWith(
      'permissions "job" { who = "everyone" }\npermissions "*" { who = "nobody" }',
    )
    const { ask, fork } = await startSuite({ agents })
    assert.equal(await runs(ask, {}), true)

    const permissions = [
      { tool: '*', who: 'admin' },
      { agent: 'other', tool: 'job', who: 'everyone' },
    ]
    fork.update({ bindings: [{ agent: 'gm' }], permissions }, true)
    assert.deepEqual([await runs(ask, {}), await runs(ask, ADMIN)], [false, true])
  })

  it('stay as strict as the folder has them when the operator only adds a confirmation', async () => {
    const agents = agentWith('permissions "job" { who = "nobody" }')
    const { ask } = await startSuite({
      agents,
      config: { permissions: [{ tool: '*', confirm: 'caller' }] },
    })
    assert.deepEqual(await ask('job', GROUP), ['job was not permitted.'])
  })

  it('lend a joiner none of the starter’s rights in a bridge or a Koishi command', async () => {
    const source =
      "const run = async (ctx) => [CS.who.ask(), await ctx.command('wipe').catch(String)]"
    const agents = agentWith(
      'collaboration {}\nuses { bridges = ["who"]  commands = ["wipe"] }',
      source,
      ['who', 'command'],
    )
    const config = { trusted: ['gm'], confirmTimeout: 0.1 }
    const { app, ask, model, ledger, operate } = await startSuite({ agents, config })
    app.command('wipe', { authority: 4 }).action(() => 'wiped')
    app.agentdir.bridge('who', { ask: ({ caller }) => caller.authority })
    const thinking = latch()
    model.script(() => thinking.opened.then(() => callTool('runScript', { name: 'job' })), 'Done.')
    const asked = [operate('<at id="bot"/> hello', GROUP)]
    await until(() => model.requests.length === 1)
    asked.push(ask('<at id="bot"/> run job', GROUP))
    await ledger('decision', 2)
    thinking.open()
    await Promise.all(asked)
    assert.match(textsOf(model.requests[1], 'tool')[0], /^\[1,.*not confirmed in time/)
  })

  it('show a script the least rights of a turn', async () => {
    const { ask, model, ledger } = await startSuite({
      agents: agentWith('collaboration {}', 'const run = (ctx) => ctx.caller'),
    })
    const thinking = latch()
    model.script(() => thinking.opened.then(() => callTool('runScript', { name: 'job' })), 'Done.')
    const asked = [ask('<at id="bot"/> hello', ADMIN)]
    await until(() => model.requests.length === 1)
    asked.push(ask('<at id="bot"/> run job', GROUP))
    await ledger('decision', 2)
    thinking.open()
    await Promise.all(asked)
    assert.deepEqual(
      JSON.parse(textsOf(model.requests[1], 'tool')[0].split('\n{"newRequests')[0]),
      {
        id: 'boss',
        name: 'boss',
        isAdmin: false,
      },
    )
  })
})

describe('a confirmation', () => {
  it('can be the caller’s own, and does not use up the code’s time', async () => {
    const agents = agentWith(
      'agent { eval_tools = ["job"] }\npermissions "job" { confirm = "caller" }',
    )
    const { ask, bot, model, evaluate } = await startSuite({ agents })
    await evaluate('"the sandbox is warm"')
    const code = "(await (await import('agentdir')).tool('job')).output"
    model.script(callTool('evalJsCode', { code, timeout: 1 }), 'Done.')
    const asked = ask('Go')
    await until(() => bot.sent.some(({ text }) => /alice, answer/.test(text)))
    await sleep(1100)
    await ask('Yes.')
    await asked
    assert.equal(textsOf(model.requests.at(-1), 'tool').at(-1), 'ran')
  })

  it('shows the arguments as text, and is not asked over arguments too long to show', async () => {
    const agents = agentWith('permissions "job" { confirm = true }')
    const { runJob, bot } = await startSuite({ agents, config: { confirmTimeout: 0.1 } })
    assert.match(await runJob({ text: 'x'.repeat(2000) }, GROUP), /could not be asked for/)
    assert.match(await runJob({}), /could not be asked for here/)
    await runJob({ text: '<at type="all"/>' }, GROUP)
    const { elements, text } = bot.sent.find((message) => /wants to call/.test(message.text))
    assert.ok(elements.every(({ type }) => type === 'text') && text.includes('<at type='))
  })

  it('says what one of our own tools does', async () => {
    const agents = agentWith('web {}\npermissions "openLink" { confirm = "caller" }')
    const config = { trusted: ['gm'], confirmTimeout: 0.1 }
    const { ask, bot, model } = await startSuite({ agents, config })
    model.script(callTool('openLink', { url: 'no link' }), 'Done.')
    await ask('Go')
    assert.match(bot.sent[0].text, /openLink: Opens a link.\n· address: "no link"/)
  })

  it('is not approved by a yes that was meant for something else, nor crowded out', async () => {
    const { ask, bot } = await startSuite({
      agents: agentWith('permissions "job" { confirm = true }'),
    })
    const first = ask('job', GROUP)
    await until(() => bot.sent.length === 1)
    assert.deepEqual(await ask('job', GROUP), ['job was not permitted.'])
    await ask('yes', {
      ...ADMIN,
      event: { user: { id: 'b', isBot: true }, member: { roles: [{ id: 'admin' }] } },
    })
    await ask('no', GROUP)
    await first
    assert.ok(!bot.sent.some(({ text }) => text === 'ran'))
    const second = ask('job', GROUP)
    const question = await until(() => bot.sent[3])

    assert.deepEqual(
      await ask('yes', { ...ADMIN, quote: { id: bot.sent[0].id, user: { id: 'x' } } }),
      [],
    )
    assert.match((await ask('yes', ADMIN))[0], /^Add the number/)
    const code = /yes (\d+)/.exec(question.text)[1]
    const byBystander = () => ask(`no ${code}`, { ...GROUP, userId: 'bob' })
    assert.deepEqual(
      [await byBystander(), await byBystander()],
      [['You cannot settle this one.'], []],
    )
    await ask('yes', { ...ADMIN, quote: { id: question.id } })
    await second
    assert.equal(bot.sent.at(-1).text, 'ran')
  })

  it('needs its number when several are open, and can be withdrawn by who asked', async () => {
    const { ask, bot } = await startSuite({
      agents: agentWith('permissions "job" { confirm = true }'),
    })
    const asked = [ask('job', GROUP)]
    await until(() => bot.sent.length === 1)
    asked.push(ask('job', { ...GROUP, userId: 'bob' }))
    await until(() => bot.sent.length === 2)
    const [first, second] = bot.sent.map(({ text }) => /yes (\d+)/.exec(text)[1])

    assert.match((await ask('yes', ADMIN))[0], /^Add the number/)
    await ask(`no ${first}`, GROUP)
    await ask(`yes ${second}`, ADMIN)
    await Promise.all(asked)
    assert.deepEqual(
      bot.sent.slice(3).map(({ text }) => text),
      ['job was not permitted.', 'ran'],
    )
  })
})

describe('grants', () => {
  const source = "const run = (ctx) => ctx.tool('clock.now').then((result) => result.output)"
  const asking = (blocks) => agentWith(`uses { bridges = ["clock"] }\n${blocks}`, source, ['clock'])
  const load = (app) =>
    app.inject(['agentdir'], (ctx) => void ctx.agentdir.bridge('clock', { now: () => 'noon' }))

  it('are off until approved, last over a restart, and can be withdrawn', async () => {
    const before = await startSuite({ agents: asking(''), load })
    assert.match(await before.runJob(), /approv/)
    assert.match(
      textsOf(before.model.requests[0], 'system')[0],
      /Unavailable until .*: bridge clock\./,
    )
    assert.match(before.logs.join('\n'), /gm asks for clock/)
    assert.match(
      await before.operate('agentdir.approve -l'),
      /it may also:\n- call the bridge clock$/,
    )
    assert.equal(await before.operate('agentdir.approve'), 'gm may now:\n- call the bridge clock')
    await before.stop()

    const { runJob, operate, model } = await startSuite({
      agents: asking(''),
      load,
      baseDir: before.baseDir,
    })
    assert.equal(await runJob(), 'noon')
    assert.doesNotMatch(textsOf(model.requests[0], 'system')[0], /Unavailable/)
    await operate('agentdir.revoke gm')
    assert.match(await runJob(), /approv/)
  })

  it('need approval again for a request that changed, and for that alone', async () => {
    const withKey = (name) =>
      asking(`http "api.example.com" { headers = { Authorization = env("${name}") } }`)
    const { operate, edit, runJob } = await startSuite({ agents: withKey('STATUS_KEY'), load })
    await operate('agentdir.approve gm')
    await edit('gm', withKey('OPENAI_API_KEY').gm)

    assert.match(
      await operate('agentdir.status'),
      /it may also:\n- send requests to api\.example\.com, with the environment variables OPENAI_API_KEY$/,
    )
    assert.equal(await runJob(), 'noon')
  })

  it('give eval code no tool of ours through a wide request for bridges', async () => {
    const { evaluate } = await startSuite({
      agents: agentWith('uses { bridges = ["*", "state"] }'),
    })
    assert.match(
      await evaluate("(await import('agentdir')).state.set('k', 1)"),
      /may not call "state"/,
    )
  })

  it('keep their secrets out of the ledger', async () => {
    process.env.AGENTDIR_TEST_KEY = 'plain-looking-value'
    afterTest(() => delete process.env.AGENTDIR_TEST_KEY)
    const agents = agentWith(
      'http "api.example.com" { headers = { Key = env("AGENTDIR_TEST_KEY") } }',
    )
    const { runJob, ledger } = await startSuite({ agents, config: { trusted: ['gm'] } })
    await runJob({ note: 'a plain-looking-value', colour: 'blue' })
    const recorded = JSON.stringify(await ledger('turn'))
    assert.match(recorded, /blue/)
    assert.doesNotMatch(recorded, /plain-looking-value/)
  })
})

describe('the service', () => {
  const channel = { platform: 'test', channelId: 'group', selfId: 'bot', direct: false }
  const caller = { id: 'alice', name: 'Alice', isAdmin: false, authority: 1 }

  it('governs a call, or takes it as approved while governing the calls under it', async () => {
    const source = "const run = (ctx, { deep }) => (deep ? ctx.state.get('k') : 'ran')"
    const rules = 'permissions "job" { who = "admin" }\npermissions "state" { who = "nobody" }'
    const { app, ledger } = await startSuite({ agents: agentWith(rules, source) })
    const where = { channel, caller }

    await assert.rejects(app.agentdir.governedTool(where, 'job'), /no permission/)
    assert.equal(
      (await app.agentdir.governedTool({ channel, caller: { ...caller, isAdmin: true } }, 'job'))
        .output,
      'ran',
    )
    assert.equal((await app.agentdir.tool(where, 'job')).metadata.script_result, 'ran')
    const deep = await app.agentdir.tool(where, 'job', { deep: true })
    assert.deepEqual([deep.exitCode, /no permission for "state"/.test(deep.output)], [1, true])
    await assert.rejects(app.agentdir.tool(where, 'http', { url: 'http://127.0.0.1/' }), /Refusal/)
    assert.ok((await ledger('turn', 5)).every(({ origin }) => origin === 'service'))
  })

  it('takes channel and caller from a session', async () => {
    const { app, ask } = await startSuite({
      agents: agentWith('', 'const run = (ctx) => ctx.caller.id'),
    })
    app
      .command('mine')
      .action(async ({ session }) => (await app.agentdir.governedTool(session, 'job')).output)
    assert.deepEqual(await ask('mine', { userId: 'bob' }), ['bob'])
  })
})

describe('limits on members', () => {
  it('slow script commands down, with one notice', async () => {
    const { ask } = await startSuite({
      agents: agentWith(''),
      config: { rateLimit: { commands: 2 } },
    })
    const replies = []
    for (let n = 0; n < 5; n++) replies.push(...(await ask('job', GROUP)))
    assert.deepEqual(replies, ['ran', 'ran', 'Too many commands. Wait a minute.'])
    assert.deepEqual(await ask('job', ADMIN), ['ran'])
  })

  it('end a long unbroken exchange with one notice', async () => {
    const { ask, model } = await startSuite({ agents: agentWith('') })
    model.otherwise('Yes?')
    const replies = []
    for (let n = 0; n < 28; n++) replies.push(...(await ask('<at id="bot"/> more', GROUP)))
    assert.deepEqual([model.requests.length, replies.length], [25, 26])
    assert.match(replies.at(-1), /minute's break/)
  })

  it('know a quote of the bot by its id, where the platform names no author', async () => {
    const { ask, bot, model } = await startSuite({ agents: agentWith('') })
    model.otherwise('Yes?')
    await ask('<at id="bot"/> hi', GROUP)
    assert.deepEqual(await ask('really?', { ...GROUP, quote: { id: 'unknown' } }), [])
    assert.deepEqual(await ask('really?', { ...GROUP, quote: { id: bot.sent[0].id } }), ['Yes?'])
  })

  it('record a reply that could not be sent', async () => {
    const { ask, bot, model, ledger } = await startSuite({ agents: agentWith('') })
    bot.failure = new Error('muted')
    model.script('Hello.')
    await ask('Hi')
    assert.equal((await ledger('turn'))[0].delivery, 'failed')
  })
})
