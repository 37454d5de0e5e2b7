import assert from 'node:assert/strict'
import { setImmediate } from 'node:timers/promises'
import { AT_BOT, startOneBot, text } from '../adapters/onebot-server'
import { callTool, textsOf } from '../support/model'
import { scriptAgent, startSuite } from '../support/suite'
import { until } from '../support/wait'
import { GROUP, MENTION, onEachHost } from './on-each-host'

const NOTICE = '(This reply is too long. The rest was not sent.)'
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `part ${index}`)

onEachHost('a reply', (start) => {
  it('has ten messages at most, and loses nothing in silence', async () => {
    const { ask, bot, model, ledger } = await start({ agents: { gm: {} } })
    model.script(numbered(300).join('<message/>'))
    await ask(`${MENTION} count`, GROUP)
    const sent = () => bot.sent.map((it) => it.text)
    await until(() => /part 299$|not sent\.\)$/.test(sent().at(-1)))
    const [turn] = await ledger('turn')
    // Our host joins the parts. YesImBot cannot be made to, so there they are cut.
    if (sent().length === 1) assert.deepEqual(sent()[0].split('\n\n'), numbered(300))
    else assert.deepEqual([sent(), turn.cutMessages], [[...numbered(9), NOTICE], 291])
  })

  it('is left alone if it has just as many as the operator allows', async () => {
    const { ask, bot, model } = await start({
      agents: { gm: {} },
      config: { sendLimit: { reply: 3 } },
    })
    model.script(numbered(3).join('<message/>'))
    await ask(`${MENTION} count`, GROUP)
    await until(() => bot.sent.length === 3)
    assert.deepEqual(
      bot.sent.map((it) => it.text),
      numbered(3),
    )
  })
})

onEachHost("an account's messages", (start) => {
  it('wait when those of the minute are used up', async () => {
    const { app, bot, model } = await start({
      agents: { gm: {} },
      config: { sendLimit: { minute: 1 } },
    })
    let offered = 0
    app.on('before-send', () => void offered++, true)
    model.otherwise('Hello.')
    for (const channelId of ['one', 'other']) {
      void bot.receive({ content: `${MENTION} hi`, channelId, userId: channelId })
    }
    await until(() => offered === 2 && bot.sent.length > 0)
    await setImmediate()
    assert.equal(bot.sent.length, 1)
  })
})

describe('on our host, the messages of a reply', () => {
  it('are counted after splitting, and chat, ledger, log and model learn of a cut', async () => {
    const { say, state, model, ledger, logs } = await startOneBot()
    model.script('a'.repeat(1500 * 30), 'Sorry.')
    await say([AT_BOT, text('loop')])
    assert.deepEqual([state.sent.length, state.sent[9]], [10, [text(NOTICE)]])
    assert.equal((await ledger('turn'))[0].cutMessages, 21)
    assert.match(logs.join('\n'), /gm wrote more than 10 messages .* so 21 were not sent/)
    await say([AT_BOT, text('what?')])
    assert.match(textsOf(model.requests[1]).join(), /only 9 of its 30 messages were sent/)
    assert.deepEqual(state.sent.slice(10), [[text('Sorry.')]])
  })

  it('are counted over all steps, and leave room for the answer', async () => {
    const { ask, model } = await startSuite({
      agents: { gm: scriptAgent('const run = () => 1') },
      config: { sendLimit: { reply: 4 } },
    })
    const steps = numbered(6).map((content, n) => ({
      ...callTool('runScript', { name: 'job', inputs: { n } }),
      content,
    }))
    model.script(...steps, 'The answer.')
    const rest = [...numbered(6).slice(2), 'The answer.'].join('\n\n')
    assert.deepEqual(await ask('work'), ['part 0', 'part 1', rest])
  })

  it('that were cut are named by agentdir.why', async () => {
    const { ask, model, operate, ledger } = await startSuite({
      agents: { gm: {} },
      platform: 'onebot',
    })
    model.script('a'.repeat(1500 * 12))
    await ask(`${MENTION} loop`, GROUP)
    await ledger('turn')
    assert.match(await operate('agentdir.why', GROUP), /Messages not sent: 3\./)
  })

  it("are counted in a script's post too", async () => {
    const { say, state, edit, fork, ledger } = await startOneBot()
    await edit(
      'gm',
      scriptAgent("const run = () => 'a'.repeat(4000)", ['state'], 'command = "long"'),
    )
    const { agentdir } = fork.ctx.root
    fork.update({ ...fork.config, sendLimit: { reply: 2 } })
    await until(() => fork.ctx.root.get('agentdir') && fork.ctx.root.agentdir !== agentdir)
    await say([AT_BOT, text(' long')])
    assert.deepEqual(state.sent, [[text('a'.repeat(1500))], [text(NOTICE)]])
    assert.equal((await ledger('turn'))[0].cutMessages, 2)
  })
})
