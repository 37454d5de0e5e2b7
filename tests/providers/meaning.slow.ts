import assert from 'node:assert/strict'
import { holdTimers } from '../support/clock'
import { until } from '../support/wait'
import { EMBEDDING_SERVICES, startEmbeddings, vectorOf } from './embeddings'
import { DOCUMENTS, startDesk } from './meaning'

describe('search by meaning, in harder cases', () => {
  for (const name of Object.keys(EMBEDDING_SERVICES) as (keyof typeof EMBEDDING_SERVICES)[]) {
    it(`keeps to the limits of ${name}, and loses no end of a long passage`, async () => {
      const service = await startEmbeddings(name)
      const many = Array.from({ length: 110 }, (_, n) => `# Part ${n}\nText.`).join('\n')
      const files = { 'knowledge/a.md': `${'很长的说明'.repeat(190)}退款`, 'knowledge/b.md': many }
      const { search, untilStatus } = await startDesk(service, { files })
      await untilStatus(/111 of 111/)
      assert.match(await search('money back'), /\[1\] \S+a.md/)
      // Twelve batches, the question, and what it takes to find the length that fits.
      assert.ok(service.state.requests <= 16, `${service.state.requests} requests`)
    })
  }

  it('waits only once for a service that is slow', async () => {
    const service = await startEmbeddings()
    const { app, search, status, untilStatus } = await startDesk(service)
    await untilStatus(/25 of 25/)
    service.state.fault = () => new Promise(() => {})
    assert.match(await search('Ubuntu'), /It runs on Ubuntu/)
    assert.match(await search('Ubuntu'), /It runs on Ubuntu/)
    assert.equal(service.state.requests, 4)
    assert.match(await status(), /words alone.*no answer in 2 s/)
    assert.ok(app.yesimbot.model.checks.health().some(({ model }) => model === service.model))
  })

  it('tries again by itself, where a text that is refused holds up no other', async () => {
    const endPause = holdTimers(30_000)
    const service = await startEmbeddings()
    const refusal = [400, { error: { message: 'inappropriate content' } }] as const
    service.state.fault = (texts) => (texts.some((it) => /Ubuntu/.test(it)) ? refusal : undefined)
    const { untilStatus } = await startDesk(service)
    await untilStatus(/tried again later.*inappropriate/)
    endPause()
    await untilStatus(/24 of 25/)
  })

  it("leaves half of the agent's daily cap to the chat", async () => {
    const service = await startEmbeddings()
    const files = { ...DOCUMENTS, 'agent.acl': 'budget { agent = 4000 }' }
    const { search, untilStatus } = await startDesk(service, { files })
    await untilStatus(/20 of 25[^]*half of the agent's daily budget/)
    assert.match(await search('refund'), /Refund within/)
  })

  it('begins again when the model has changed under its name', async () => {
    const service = await startEmbeddings()
    const { search, untilStatus } = await startDesk(service)
    await untilStatus(/25 of 25/)
    service.state.vectorOf = (text) => [0, ...vectorOf(text)]
    assert.match(await search('Ubuntu'), /It runs on Ubuntu/)
    await until(() => service.state.batches.flat().length === 51)
    await untilStatus(/25 of 25/)
    assert.match(await search('money back'), /Refund within/)
  })

  it('says why a model cannot be used', async () => {
    const service = await startEmbeddings()
    service.provider.type = 'anthropic'
    const { search, status } = await startDesk(service)
    assert.match(await status(), /words alone.*must be of the type openai/)
    assert.match(await search('Ubuntu'), /It runs on Ubuntu/)
    assert.equal(service.state.requests, 0)
  })
})
