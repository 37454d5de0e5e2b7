import assert from 'node:assert/strict'
import { callTool } from '../support/model'
import { scriptAgent } from '../support/suite'
import { latch, until } from '../support/wait'
import { ADMIN, allTextOf, GROUP, MENTION, onEachHost } from './on-each-host'

const talker = scriptAgent("const run = () => 'ran'", ['state'], 'command = "job"')
talker['agent.acl'] += '\nagent { timezone = "Asia/Shanghai" }\nwill { keywords = ["dice"] }'

onEachHost('in a group, the agent', (start) => {
  const startTalker = async (config = {}) => {
    const suite = await start({ agents: { gm: talker }, config })
    suite.model.otherwise(() => `Reply ${suite.model.requests.length}.`)
    return suite
  }

  it('answers a member’s burst of mentions in one turn, with all of them in context', async () => {
    const { ask, model, ledger } = await startTalker()
    const thinking = latch()
    model.script(() => thinking.opened.then(() => 'First.'))
    const asked = [ask(`${MENTION} question-0`, GROUP)]
    await until(() => model.requests.length === 1)
    for (let n = 1; n < 10; n++) asked.push(ask(`${MENTION} question-${n}`, GROUP))
    await ledger('decision', 10)
    thinking.open()
    await Promise.all(asked)

    assert.equal(model.requests.length, 2)
    assert.equal(allTextOf(model.requests[1]).match(/question-\d/g).length, 10)
    const [turn, ...others] = await ledger('turn')
    assert.deepEqual([turn.messages.length, others], [10, []])
  })

  it('handles a message that is delivered twice once, and ignores its own echo', async () => {
    const { ask, model, bot } = await startTalker()
    const twice = { ...GROUP, messageId: 'same' }
    await Promise.all([ask(`${MENTION} only once`, twice), ask(`${MENTION} only once`, twice)])
    const echo = bot.session({
      type: 'message',
      user: { id: 'bot' },
      channel: { id: 'group', type: 0 },
      guild: { id: 'group' },
    })
    echo.content = 'Reply 1. dice'
    bot.dispatch(echo)
    await ask(`${MENTION} again`, GROUP)

    assert.equal(model.requests.length, 2)
    const history = JSON.stringify(model.requests[1].messages)
    assert.deepEqual(
      [history.match(/only once/g).length, history.match(/Reply 1\./g).length],
      [1, 1],
    )
  })

  it('answers a quote of itself, and no other', async () => {
    const { ask } = await startTalker()
    const quoting = (id) => ({ ...GROUP, quote: { id: 'earlier', user: { id } } })
    assert.deepEqual(await ask('really?', quoting('bob')), [])
    assert.deepEqual(await ask('really?', quoting('bot')), ['Reply 1.'])
  })

  for (const [isBot, limit] of [
    [true, 3],
    [false, 15],
  ] as const) {
    it(`ends an exchange with a bot ${isBot ? 'with' : 'without'} a flag, and serves people`, async () => {
      const { ask, model } = await startTalker({ rateLimit: {} })
      const peer = { ...GROUP, event: { user: { id: 'peer', isBot } } }
      let rounds = 0
      while (rounds < 50 && (await ask(`${MENTION} and you?`, peer)).length > 0) rounds++
      assert.deepEqual([rounds, model.requests.length], [limit, limit])
      assert.equal((await ask(`${MENTION} hello`, GROUP)).length, 1)
    })
  }

  it('stays quiet while muted, shows until when, and says why', async () => {
    const { ask } = await startTalker()
    assert.match((await ask('agentdir.mute 10m', ADMIN))[0], /muted here until .* Asia\/Shanghai\./)
    assert.deepEqual(await ask('who has dice?', GROUP), [])
    assert.match(
      (await ask('agentdir.why', ADMIN))[0],
      /did not answer alice, because the agent is muted/,
    )
    assert.match(
      (await ask('agentdir.status', ADMIN))[0],
      /muted here until \d{4}-\d\d-\d\d \d\d:\d\d/,
    )
    assert.deepEqual(await ask('job', GROUP), ['ran'])

    await ask('agentdir.resume', ADMIN)
    assert.deepEqual(await ask('who has dice?', GROUP), ['Reply 1.'])
  })

  it('is paused by a group’s admin in that group alone, also over a restart', async () => {
    const before = await startTalker()
    assert.deepEqual(await before.ask('agentdir.pause', GROUP), ['Low authority.'])
    await before.ask('agentdir.pause', ADMIN)
    await before.stop()

    const { ask, model } = await start({ agents: { gm: talker }, baseDir: before.baseDir })
    model.otherwise('Hello.')
    assert.deepEqual([await ask(`${MENTION} hi`, GROUP), await ask('job', GROUP)], [[], []])
    assert.deepEqual(await ask(`${MENTION} hi`, { channelId: 'other' }), ['Hello.'])
  })
})

onEachHost('a loop', (start, host) => {
  it('of one and the same send ends after one message', async () => {
    const { ask, model, ledger } = await start({ agents: { gm: {} } })
    model.otherwise(
      host.repliesByTool
        ? callTool('send_message', { messages: ['Good morning!'], continue: true })
        : { content: 'Good morning!', ...callTool('evalJsCode', { code: '1' }) },
    )
    assert.deepEqual(await ask('Greet'), ['Good morning!'])
    assert.equal(model.requests.length, 2)
    assert.equal((await ledger('turn'))[0].outcome, 'repeated-send')
  })

  it('of one failing call ends early, and the error names the accepted input', async () => {
    const inputs = 'inputs = { sides = { type = "integer" } }'
    const { ask, model, ledger } = await start({
      agents: { gm: scriptAgent('const run = () => 1', ['ls'], inputs) },
    })
    model.otherwise(callTool('runScript', { name: 'job' }))
    assert.match((await ask('Go')).join(), /could not finish/)
    assert.equal(model.requests.length, 3)
    assert.match(
      allTextOf(model.requests[2]),
      /It takes \{ sides: integer \}\n.*will end your turn/,
    )
    assert.equal((await ledger('turn'))[0].outcome, 'repeated-failure')
  })

  it('is not invited by filler: a step with only a call is stored as that call and its result', async () => {
    const { ask, model, evaluate } = await start({ agents: { gm: {} } })
    await evaluate('6 * 7')
    model.script('Hello.')
    await ask('Hi')
    const [step, result] = model.requests
      .at(-1)
      .messages.filter(({ role }) => role === 'assistant' || role === 'tool')
    assert.deepEqual([step.content || '', step.tool_calls.length, result.content], ['', 1, '42'])
  })

  it('in the sandbox ends when an admin says stop, and the next message works', async () => {
    const { app, ask, model, ledger } = await start({
      agents: { gm: { 'agent.acl': 'uses { bridges = ["probe"] }' } },
      config: { trusted: ['gm'] },
    })
    let signal
    app.agentdir.bridge('probe', { started: (call) => void (signal = call.signal) })
    const code = 'CS.probe.started(); for (;;) await new Promise((go) => setTimeout(go, 5))'
    model.script(callTool('evalJsCode', { code }))
    const asked = ask(`${MENTION} go`, GROUP)
    await until(() => signal)

    assert.deepEqual(await ask('agentdir.stop', ADMIN), ['Stopped.'])
    await asked
    assert.deepEqual([signal.aborted, model.requests.length], [true, 1])
    assert.equal((await ledger('turn'))[0].outcome, 'stopped')
    model.script('Hello.')
    assert.deepEqual(await ask(`${MENTION} hi`, GROUP), ['Hello.'])
  })

  it('says nothing more when it is stopped during a model call', async () => {
    const { ask, model, bot, ledger } = await start({ agents: { gm: {} } })
    const thinking = latch()
    model.script(() => thinking.opened.then(() => 'Too late.'), 'Hello.')
    const asked = ask(`${MENTION} go`, GROUP)
    await until(() => model.requests.length === 1)
    await ask('agentdir.stop', ADMIN)
    if (host.generation === 'G1') thinking.open()
    await asked
    thinking.open()
    assert.ok((await ledger('turn'))[0].tokens.charged > 0)

    await ask(`${MENTION} hi`, GROUP)
    assert.deepEqual(
      bot.sent.map(({ text }) => text),
      ['Stopped.', 'Hello.'],
    )
  })
})
