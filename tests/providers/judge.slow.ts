import assert from 'node:assert/strict'
import { holdTimers } from '../support/clock'
import { latch, until } from '../support/wait'
import { GROUP, start } from './judge-setup'

describe('a judge', () => {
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
})
