import assert from 'node:assert/strict'
import { storedText } from '../adapters/stored'
import { latch, until } from '../support/wait'
import { allTextOf, GROUP, MENTION, onEachHost } from './on-each-host'

onEachHost('after a recall', (start) => {
  it('the message is not answered, and leaves later requests and the ledger', async () => {
    const { ask, bot, model, ledger, baseDir } = await start({ agents: { gm: {} } })
    const thinking = latch()
    model.script(() => thinking.opened.then(() => 'Too late.'))
    model.otherwise('Fine.')
    const asked = ask(`${MENTION} my secret`, { ...GROUP, messageId: 'm1' })
    await until(() => model.requests.length === 1)
    await ledger('decision')
    const channel = { id: GROUP.channelId, type: 0 }
    bot.dispatch(bot.session({ type: 'message-deleted', channel, message: { id: 'm1' } }))
    thinking.open()
    await asked
    const [turn] = await ledger('turn')
    assert.deepEqual([turn.outcome, turn.recalled], ['stopped', true])
    await until(() => !storedText(baseDir, 'data/agentdir/ledger').includes('secret'))

    await ask(`${MENTION} hello`, GROUP)
    await ledger('turn', 2)
    assert.deepEqual(
      bot.sent.map(({ text }) => text),
      ['Fine.'],
    )
    assert.doesNotMatch(allTextOf(model.requests.at(-1)), /secret/)
  })
})
