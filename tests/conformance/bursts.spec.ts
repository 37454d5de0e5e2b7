import assert from 'node:assert/strict'
import { allTextOf, MENTION, onEachHost, untilSent, GROUP } from './on-each-host'
import { startSettling } from './settling'

onEachHost('with settle, the agent', (start) => {
  it("answers each of two members' bursts in one turn, and counts it once", async () => {
    const { write, settle, model, bot, ledger, operate } = await startSettling(start)
    await write('ann', MENTION)
    void write('bob', `${MENTION} how do I`)
    await write('ann', `${MENTION} what is`)
    await write('cat', 'nice weather')
    void write('bob', 'sign up')
    await write('ann', `${MENTION} the rule on trading`)
    assert.match(await operate('agentdir.why', GROUP), /Waiting for ann to stop writing/)
    assert.equal(model.requests.length, 0)

    bot.sent.length = 0
    settle()
    const decisions = await ledger('decision', 6)
    assert.deepEqual(
      decisions.map(({ reason }) => reason),
      ['mention', 'burst', 'not-addressed', 'burst', 'mention', 'burst'],
    )
    settle()
    assert.deepEqual(await untilSent(bot, 2), ['Reply 1.', 'Reply 2.'])
    assert.match(allTextOf(model.requests[0]), /what is[^]*the rule on trading/)
    assert.doesNotMatch(allTextOf(model.requests[0]), /how do I|sign up/)
    for (const { messages } of model.requests) assert.equal(messages.at(-1).role, 'user')
    const turns = await ledger('turn', 2)
    assert.deepEqual(
      turns.map((it) => [it.caller.id, it.joiners, it.decision.id, it.messages.length]).sort(),
      [
        ['ann', [], decisions[0].id, 3],
        ['bob', [], decisions[4].id, 2],
      ],
    )
  })
})
