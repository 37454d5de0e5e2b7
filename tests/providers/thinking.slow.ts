import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { historyFiles } from '../../packages/host/tests/support'
import { PNG, startSuite } from '../support/suite'
import { type StandIn, startProvider } from '.'
import { agents, call, compute, say, thoughtsIn } from './thinking-setup'

describe("a model's signed thoughts", () => {
  it('stay in place behind an image', async () => {
    const provider = await startProvider('anthropic')
    const { ask } = await startSuite({ agents, provider })
    provider.script(compute, say('A dot.'))
    assert.deepEqual(await ask(`<img src="data:image/png;base64,${PNG}"/>`), ['A dot.'])
    assert.deepEqual([provider.requests.map(thoughtsIn), provider.refusals], [[0, 1], []])
  })

  it('do not go back to Claude from a history of 0.1, which has no origins', async () => {
    const provider = await startProvider('anthropic')
    provider.otherwise(say('Hello.'))
    const { ask, stop, baseDir } = await startSuite({ agents, provider })
    await ask('hi')
    await stop()
    const [file] = historyFiles(baseDir).filter((path) => path.includes('sessions'))
    const old = readFileSync(file, 'utf8').replace(/,"agentdir-origin":\{.*?\}/g, '')
    assert.match(old, /"signature":"[^"]+"\}\}/)
    writeFileSync(file, old)

    const edited = { keeper: { 'instructions.md': 'You are brief.' } }
    const again = await startSuite({ agents: edited, provider, baseDir })
    assert.deepEqual(await again.ask('hi'), ['Hello.'])
    assert.deepEqual(provider.refusals, [])
  })

  function withFallback(provider: StandIn, spare: StandIn) {
    const providers = [provider.provider, spare.provider]
    const hostConfig = { providers, fallbackModel: spare.chatModel, maxRetries: 0 }
    provider.otherwise({ status: 503, body: { error: { message: 'Overloaded' } } })
    return startSuite({ agents, provider, hostConfig })
  }

  for (const [name, model] of [
    ['anthropic', 'claude-opus-5-5'],
    ['gemini', 'gemini-3.1-pro-preview'],
    ['openai', 'gpt-5'],
  ] as const) {
    it(`do not go to another model that takes over (${name})`, async () => {
      const provider = await startProvider(name)
      const spare = await startProvider(name, { id: 'spare', keys: ['sk-another-key'], model })
      const { ask } = await withFallback(provider, spare)
      provider.script(compute)
      spare.script(compute, say('Done.'))
      assert.deepEqual(await ask('go'), ['Done.'])
      assert.deepEqual([spare.requests.map(thoughtsIn), spare.refusals], [[0, 1], []])
    })

    it(`are refused just once by the same model on another account (${name})`, async () => {
      const provider = await startProvider(name)
      const spare = await startProvider(name, { id: 'spare', keys: ['sk-another-key'] })
      const { ask } = await withFallback(provider, spare)
      provider.script(compute)
      spare.script(compute, say('Done.'))
      assert.deepEqual(await ask('go'), ['Done.'])
      assert.deepEqual([spare.requests.map(thoughtsIn), spare.refusals.length], [[1, 0, 1], 1])
    })
  }

  it("do not keep Claude from taking over another kind of model's calls", async () => {
    const provider = await startProvider('compatible')
    const spare = await startProvider('anthropic')
    const { ask } = await withFallback(provider, spare)
    const reused = call('evalJsCode', { code: 'return 1' }, 'functions.evalJsCode:0')
    provider.script(reused, reused)
    spare.script(say('Done.'))
    assert.deepEqual(await ask('go'), ['Done.'])
    assert.deepEqual(spare.refusals, [])
  })
})
