import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { historyFiles } from '../../packages/host/tests/support'
import { setClock } from '../support/clock'
import { PNG, startSuite } from '../support/suite'
import { type Request, type StandIn, startProvider } from '.'

const say = (text: string) => ({ thinking: `I will say ${text}`, text })
const call = (name: string, input: object, id?: string) => ({
  thinking: `I need ${name}`,
  calls: [{ name, input, ...(id && { id }) }],
})
const compute = call('evalJsCode', { code: 'return 1' })
const agents = { keeper: { 'agent.acl': 'memory {}' } }

/** How many signed thoughts a request gives back, in any protocol. */
const thoughtsIn = ({ body }: Request) =>
  JSON.stringify(body).match(/"(?:signature|encrypted_content|thoughtSignature)":"(?!skip)/g)
    ?.length ?? 0

describe("a model's signed thoughts", () => {
  for (const name of ['anthropic', 'anthropic-relay'] as const) {
    it(`go back to Claude only while all that precedes them is the same (${name})`, async () => {
      setClock('2026-03-04T10:00:00Z')
      const provider = await startProvider(name)
      const { ask, edit, operate } = await startSuite({ agents, provider })
      /** Gives the number of thoughts in the request before a tool call, and in that after it. */
      async function turn(step = compute) {
        provider.script(step, say('Done.'))
        assert.deepEqual(await ask('go', { userId: 'operator' }), ['Done.'])
        return provider.requests.slice(-2).map(thoughtsIn)
      }

      await operate('help')
      assert.deepEqual(await turn(), [0, 1])
      assert.deepEqual(await turn(), [2, 3])
      setClock('2026-03-05T10:00:00Z')
      assert.deepEqual(await turn(), [0, 1], 'the date')
      await edit('keeper', { 'instructions.md': 'You are brief.' })
      assert.deepEqual(await turn(), [0, 1], 'an edit')
      provider.script(say('They said go.'))
      await operate('chat-history.compact')
      assert.deepEqual(await turn(), [0, 1], 'a summary')
      await turn(call('memory', { remember: 'plays a healer' }))
      await turn()
      const [before, after] = await turn()
      assert.equal(after, before + 1, 'a note')
      assert.deepEqual(provider.refusals, [])
    })
  }

  it('are left out when the prompt changes in the middle of a tool loop', async () => {
    const provider = await startProvider('anthropic')
    const hostConfig = { maxContextTokens: 2500 }
    const { ask } = await startSuite({ agents, provider, hostConfig })
    const long = call('evalJsCode', { code: 'return "word ".repeat(900)' })
    provider.script(long, long, long, say('Done.'))
    assert.deepEqual(await ask('go'), ['Done.'])
    assert.match(JSON.stringify(provider.requests.at(-1)!.body), /result was removed/)
    assert.deepEqual(provider.refusals, [])
  })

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
