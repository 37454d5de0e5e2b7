import assert from 'node:assert/strict'
import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { mock } from 'node:test'
import { afterTest } from '../support/cleanup'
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

  it('deletes the vectors that nothing has used for 30 days', async () => {
    const intervals = mock.method(globalThis, 'setInterval').mock
    afterTest(() => intervals.restore())
    const { baseDir, untilStatus } = await startDesk(await startEmbeddings())
    await untilStatus(/25 of 25/)
    const folder = join(baseDir, 'data/agentdir/vectors')
    const [used] = readdirSync(folder)
    const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000)
    for (const [file, days] of Object.entries({ [used]: 40, 'x.v1': 29, 'y.v1': 31 })) {
      writeFileSync(join(folder, file), '', { flag: 'a' })
      utimesSync(join(folder, file), daysAgo(days), daysAgo(days))
    }
    for (const {
      arguments: [work, ms],
    } of intervals.calls)
      if (ms === 3_600_000) work()
    await until(() => readdirSync(folder).length < 3)
    assert.deepEqual(readdirSync(folder).sort(), [used, 'x.v1'])
    await until(() => statSync(join(folder, used)).mtime > daysAgo(1))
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
