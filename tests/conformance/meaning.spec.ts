import assert from 'node:assert/strict'
import { vectorOf } from '../providers/embeddings'
import { DOCUMENTS } from '../providers/meaning'
import { until } from '../support/wait'
import { onEachHost } from './on-each-host'

onEachHost('search by meaning', (start, host) => {
  it("uses the host's default embedding model, or names the limit", async () => {
    const { app, operate, use } = await start({ agents: { desk: DOCUMENTS } })
    const status = () => operate('agentdir.status')
    const search = () => use('searchKnowledge', { query: 'money back' })
    assert.equal(/offers no embedding model/.test(await status()), /^G/.test(host.generation))
    assert.doesNotMatch(await search(), /Refund/)

    // What a YesImBot with a default embedding model lends: a bare model of the AI SDK.
    Object.assign(app.yesimbot.model, {
      getDefaultEmbeddingModelId: () => 'main:embedder',
      resolveEmbedding: () => ({
        modelId: 'embedder',
        doEmbed: async ({ values }) => ({ embeddings: values.map(vectorOf) }),
      }),
    })
    await until(async () => /25 of 25/.test(await status()))
    assert.match(await search(), /Refund within/)
  })
})
