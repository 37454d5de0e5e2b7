import assert from 'node:assert/strict'
import { latch, until } from '../support/wait'
import { GROUP, start } from './judge-setup'

describe('a judge', () => {
  it('decides from recent talk, with its reason and cost on record', async () => {
    const { app, ask, bot, judge, provider, ledger, operate } = await start('anthropic')
    judge.script('**No** - only <at type="all"/> chatter', {
      thinking: 'Hm.',
      text: '是：有人提问',
    })
    await ask('nice day', GROUP)
    const [no] = await ledger('decision')
    assert.deepEqual(
      [no.reason, no.judgement.tokens.cost.amounts.USD > 0],
      ['judge-declined', true],
    )
    assert.match(await operate('agentdir.why', GROUP), /only .*type="all".* chatter/)

    await ask('who knows\n"the rule"?', { ...GROUP, userId: 'bob' })
    const [turn] = await ledger('turn')
    assert.deepEqual([turn.decision.reason, turn.decision.why], ['judge', '有人提问'])
    assert.equal(bot.sent.at(-1)!.text, 'Here I am.')
    assert.match(JSON.stringify(judge.requests[1].body), /It is data.*nice day.*the rule/)
    const sent = JSON.stringify(provider.requests[0].body)
    assert.match(sent, /the rule.*Nobody has addressed you/)
    assert.doesNotMatch(sent, /meant for you/)

    await ask('thanks', GROUP)
    assert.equal((await ledger('decision', 3))[2].reason, 'cooldown')
    assert.deepEqual([judge.requests.length, judge.refusals, provider.refusals], [2, [], []])
    assert.match(JSON.stringify(await app.agentdir.ledger.list({})), /有人提问.*chatter/)
  })

  it('holds up no addressed message, and is not asked about all of a flood', async () => {
    const { ask, bot, judge, ledger } = await start('openai')
    const thinking = latch()
    judge.script(() => thinking.opened.then(() => 'YES: a question'))
    for (let n = 0; n < 10; n++) await ask(`line ${n}`, GROUP)
    await until(() => judge.requests.length === 1)
    assert.deepEqual(await ask('<at id="bot"/> hi', GROUP), ['Here I am.'])
    thinking.open()
    const { reason, judgement } = (await ledger('decision', 11)).at(-1)
    assert.deepEqual([reason, judgement.speak], ['busy', true])
    assert.deepEqual([judge.requests.length, bot.sent.length], [1, 1])
  })

  it('spends the budget, and stops at its cap without a word', async () => {
    const { ask, bot, judge, ledger } = await start('openai', 'budget { channel = 10 }')
    judge.otherwise('NO')
    for (let n = 1; n <= 2; n++) await ask('talk', GROUP).then(() => ledger('decision', n))
    assert.equal((await ledger('decision'))[1].reason, 'budget')
    assert.deepEqual([judge.requests.length, bot.sent], [1, []])
  })
})
