import assert from 'node:assert/strict'
import { setClock } from '../support/clock'
import { callTool, textsOf } from '../support/model'
import { scriptAgent } from '../support/suite'
import { latch, until } from '../support/wait'
import { allTextOf, byStart, GROUP, MENTION, onEachHost, untilSent } from './on-each-host'

const files = scriptAgent('const run = (ctx) => ({ caller: ctx.caller })')
const agents = {
  gm: {
    ...files,
    'skills/rules.md': '---\ndescription: The rules\n---\nRoll.',
    'p.md': 'Post the recap.',
    'agent.acl': `${files['agent.acl']}
      will { names = ["Gem"] }
      permissions "job" { who = "schedule" }
      schedules "own" { cron = "0 9 * * *"  prompt = "p.md" }
      schedules "chatty" { cron = "0 0 1 1 *"  prompt = "p.md"  context = "channel" }`,
  },
}
const config = { bindings: [{ agent: 'gm', channelId: 'group' }] }

onEachHost('a scheduled prompt', (start, host) => {
  it('is an instruction, with its own rights and history, and the chat only when asked', async () => {
    const { ask, model, operate } = await start({ agents, config })
    const run = (name) => operate(`agentdir.schedule.run ${name}`, GROUP)
    model.script('Chat answer.', callTool('runScript', { name: 'job' }), 'First recap.')
    await ask(`${MENTION} chat question`, GROUP)
    assert.equal(await run('own'), 'First recap.\nown: done')

    const [chat, first, second] = model.requests
    assert.deepEqual(first.tools, chat.tools)
    assert.match(textsOf(first).at(-1), /author's scheduled task "own".*\nPost the recap\.$/)
    assert.deepEqual(textsOf(second, 'tool'), ['{"caller":null}'])

    model.otherwise('More.')
    const seenBy = async (start) => {
      await start()
      return JSON.stringify(model.requests.at(-1).messages).match(
        /chat question|Chat answer|First recap/g,
      )
    }
    assert.deepEqual(await seenBy(() => run('own')), ['First recap'])
    assert.deepEqual(await seenBy(() => run('chatty')), ['chat question', 'Chat answer'])
    assert.deepEqual(await seenBy(() => ask(`${MENTION} hi`, GROUP)), [
      'chat question',
      'Chat answer',
    ])
  })

  it('is recorded as it ended: in silence, failed, or undelivered', async () => {
    const { app, model, operate, bot, logs } = await start({ agents, config })
    const run = () => operate('agentdir.schedule.run own', GROUP)
    model.script(host.repliesByTool ? callTool('finish', { reason: 'nothing new' }) : '[silent]')
    assert.equal(await run(), 'own: done')

    model.script({ error: { message: 'no balance' }, status: 402 })
    assert.match(await run(), /own: failed$/)
    assert.doesNotMatch(bot.sent.map(({ text }) => text).join(), /Sorry/)
    assert.match(logs.join('\n'), /schedule own in group: failed.*no balance/)

    // An adapter that neither sends nor complains, as official QQ's does past its reply window.
    app.before('send', ({ content }) => content === 'Lost.')
    model.script('Lost.')
    assert.match(await run(), /own: undelivered$/)
    assert.ok(bot.sent.every(({ text }) => text !== 'Lost.'))
  })

  it('leaves the agent its reply policy when it is the first thing after a start', async () => {
    setClock('2026-03-01T09:00:00Z')
    const { ask, bot, model, ledger } = await start({ agents, config })
    model.otherwise('Yes?')
    await ledger('turn')
    await ask('nice day', GROUP)
    await ask('gem, are you there?', GROUP)
    const turn = (await ledger('turn', 2)).find(({ caller }) => caller)
    assert.deepEqual([turn.caller.id, turn.decision.reason], ['alice', 'name'])
    assert.deepEqual([await untilSent(bot, 2), model.requests.length], [['Yes?', 'Yes?'], 2])
  })

  it('is not joined by a member, who gets a turn of their own after it', async () => {
    const { ask, model, operate, ledger } = await start({ agents, config })
    const thinking = latch()
    model.script(
      'Hello.',
      () => thinking.opened.then(() => 'Recap.'),
      callTool('runScript', { name: 'job' }),
      'No.',
    )
    await ask(`${MENTION} hi`, GROUP)
    const running = operate('agentdir.schedule.run own', GROUP)
    await until(() => model.requests.length === 2)
    const asked = ask(`${MENTION} run job for me`, GROUP)
    await new Promise((go) => setTimeout(go, 50))
    thinking.open()
    await Promise.all([running, asked])

    assert.match(allTextOf(model.requests.at(-1)), /run job for me[^]*no permission/)
    assert.deepEqual(
      byStart(await ledger('turn', 3)).map(({ origin }) => origin),
      ['message', 'schedule', 'message'],
    )
  })
})
