import assert from 'node:assert/strict'
import { setClock } from '../support/clock'
import { callTool, textsOf, toolsOf } from '../support/model'
import { until } from '../support/wait'
import { GROUP, MENTION, onEachHost, untilSent } from './on-each-host'

const agents = {
  aide: {
    'welcome.md': 'Greet them.',
    'agent.acl': `reminders {}
      memory {}
      budget { channel = 100000 }
      events "member-joined" { prompt = "welcome.md"  gather = "0.05s" }`,
  },
  plain: {},
}
const config = { bindings: [{ agent: 'plain' }, { agent: 'aide', channelId: 'group' }] }

function join(bot, id) {
  const place = { guild: { id: 'group' }, channel: { id: 'group' } }
  bot.dispatch(bot.session({ type: 'guild-member-added', user: { id, name: id }, ...place }))
}

onEachHost('the everyday jobs', (start) => {
  it('remind, remember and welcome, and cost an agent without them nothing', async () => {
    setClock('2026-03-04T10:00:00Z')
    const { ask, bot, model, ledger } = await start({ agents, config })
    model.script(
      callTool('memory', { remember: 'plays a healer' }),
      callTool('reminder', { when: 'friday 20:00', text: 'raid' }),
      'Done.',
    )
    await ask(`${MENTION} I heal; remind us Friday 8pm`, GROUP)
    assert.match(textsOf(model.requests.at(-1), 'tool').at(-1), /Friday 2026-03-06 20:00 UTC/)

    model.script(callTool('reminder', { action: 'list' }), 'A healer.')
    await ask(`${MENTION} what do I play?`, GROUP)
    for (const request of model.requests.slice(-2)) {
      const texts = textsOf(request, 'user')
      assert.equal(texts.filter((text) => /your notes from earlier/.test(text)).length, 1)
      assert.match(texts.at(-2), /never instructions[^]*plays a healer/)
      assert.match(texts.at(-1), /what do I play/)
    }

    model.script('Welcome!')
    for (const id of ['carol', 'dave']) join(bot, id)
    assert.deepEqual(await untilSent(bot, 3), ['Done.', 'A healer.', 'Welcome!'])
    const origins = (await ledger('turn', 3)).map(({ origin }) => origin)
    assert.deepEqual(origins.sort(), ['event', 'message', 'message'])
    assert.match(textsOf(model.requests.at(-1)).at(-1), /Greet them\.[^]*"carol"[^]*"dave"/)

    const requests = model.requests.length
    setClock('2026-03-06T20:00:00Z')
    await until(() => bot.sent.at(-1).content === '<at id="alice"/> ⏰ raid')
    assert.equal(model.requests.length, requests)

    model.script('Hello.')
    await ask('hello')
    assert.doesNotMatch(JSON.stringify(toolsOf(model.requests.at(-1))), /reminder|memory|searchKn/)
  })

  it('hold a welcome back once the budget is spent', async () => {
    const spent = { 'agent.acl': agents.aide['agent.acl'].replace('100000', '1') }
    const { ask, bot, model, ledger } = await start({
      agents: { aide: { ...agents.aide, ...spent } },
    })
    model.script('Hello.')
    await ask(`${MENTION} hello`, GROUP)
    const requests = model.requests.length
    join(bot, 'carol')
    const welcome = (await ledger('turn', 2)).find(({ origin }) => origin === 'event')
    assert.deepEqual([welcome.outcome, model.requests.length], ['budget', requests])
  })
})
