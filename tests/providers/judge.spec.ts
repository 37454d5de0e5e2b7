import assert from 'node:assert/strict'
import { holdTimers } from '../support/clock'
import { startSuite } from '../support/suite'
import { latch, until } from '../support/wait'
import { type ServiceName, startProvider } from '.'

const GROUP = { channelId: 'group' }

async function start(service: ServiceName, acl = '') {
  const [provider, judge] = await Promise.all([startProvider('deepseek'), startProvider(service)])
  const hostConfig = {
    providers: [provider.provider, judge.provider],
    models: [{ model: judge.chatModel, price: { input: 1, output: 2, currency: 'USD' } }],
  }
  const gm = { 'agent.acl': `will { judge = "${judge.chatModel}"  cooldown = "1h" }\n${acl}` }
  provider.otherwise('Here I am.')
  return { ...(await startSuite({ agents: { gm }, provider, hostConfig })), judge, provider }
}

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

  it('means silence when it fails or rambles, and rests after four calls in a minute', async () => {
    const { ask, bot, judge, ledger } = await start('openai')
    judge.script({ status: 400, body: { error: { message: 'out of order' } } }, 'Yesterday…')
    judge.otherwise('no')
    for (let n = 1; n <= 5; n++) await ask('talk', GROUP).then(() => ledger('decision', n))
    const decisions = await ledger('decision')
    assert.deepEqual(
      decisions.map(({ reason }) => reason.replace('judge-', '')),
      ['failed', 'failed', 'declined', 'declined', 'resting'],
    )
    assert.match(decisions[0].judgement.error, /out of order/)
    assert.deepEqual(bot.sent, [])
  })

  it('is given up on after 15 seconds', async () => {
    const { ask, bot, judge, ledger } = await start('openai')
    const runOut = holdTimers(15_000)
    const thinking = latch()
    judge.script(() => thinking.opened.then(() => 'YES'))
    await ask('anyone?', GROUP)
    await until(() => judge.requests.length === 1)
    runOut()
    const [{ reason, judgement }] = await ledger('decision')
    thinking.open()
    assert.deepEqual([reason, judgement.error, bot.sent], ['judge-failed', 'no answer in 15 s', []])
  })

  it('starts a turn that another member does not join, but follows', async () => {
    const { ask, judge, provider, ledger } = await start('openai')
    const thinking = latch()
    judge.script('YES')
    provider.script(() => thinking.opened.then(() => '[silent]'))
    await ask('anyone?', GROUP)
    await until(() => provider.requests.length === 1)
    const asked = ask('<at id="bot"/> hi', { ...GROUP, userId: 'bob' })
    await ask('hm', { ...GROUP, userId: 'cat' })
    thinking.open()
    assert.deepEqual(await asked, ['Here I am.'])
    const turns = await ledger('turn', 2)
    assert.deepEqual(
      turns.map((it) => `${it.caller.id} ${it.decision.reason} ${it.joiners.length}`),
      ['alice judge 0', 'bob mention 0'],
    )
  })

  it('spends the budget, and stops at its cap without a word', async () => {
    const { ask, bot, judge, ledger } = await start('openai', 'budget { channel = 10 }')
    judge.otherwise('NO')
    for (let n = 1; n <= 2; n++) await ask('talk', GROUP).then(() => ledger('decision', n))
    assert.equal((await ledger('decision'))[1].reason, 'budget')
    assert.deepEqual([judge.requests.length, bot.sent], [1, []])
  })
})
