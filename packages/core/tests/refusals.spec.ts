import assert from 'node:assert/strict'
import { startProvider } from '../../../tests/providers'
import { startSuite } from '../../../tests/support/suite'

describe("what the operator learns of a provider's refusals", () => {
  it('records what a content filter refused, and charges the search for it', async () => {
    const provider = await startProvider('deepseek', { moderated: ['forbidden'] })
    const { app, ask, operate, ledger } = await startSuite({ agents: { plain: {} }, provider })
    provider.otherwise({ text: 'Hello.', usage: { input: 100, output: 1, cached: 0 } })
    const group = { channelId: 'g' }
    await ask('forbidden', { ...group, userId: 'eve' })
    assert.deepEqual(await ask('<at id="bot"/> hi', group), ['Hello.'])

    const [turn] = await ledger('turn')
    assert.deepEqual(turn.moderated, ['message'])
    assert.ok(provider.answered.length > 1)
    assert.equal(turn.tokens.charged, provider.answered.length * 101)
    assert.match(await operate('agentdir.why', group), /content filter refused a message/)
    const said = async (locale: string) =>
      (await app.agentdir.ledger.list({}, locale)).rows.map((row) => row.moderation).join()
    assert.match(await said('en-US'), /content filter refused a message/)
    assert.match(await said('zh-CN'), /内容审核/)

    assert.match((await ask('<at id="bot"/> so forbidden', group)).join(), /put it another way/)
    assert.deepEqual((await ledger('turn', 2))[1].moderated, ['request'])
  })

  it('says in the status what a model without tools cannot do', async () => {
    const provider = await startProvider('ollama', { model: 'gemma3:4b' })
    const { ask, operate } = await startSuite({ agents: { plain: {} }, provider })
    provider.script('Hello.')
    assert.doesNotMatch(await operate('agentdir.status'), /takes no tools/)
    assert.deepEqual(await ask('hi'), ['Hello.'])
    assert.match(await operate('agentdir.status'), /takes no tools, so the agent only chats/)
  })
})
