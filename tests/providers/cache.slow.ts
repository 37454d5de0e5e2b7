import assert from 'node:assert/strict'
import { assertReadsThePast, GROUP, MENTION, start, usageOf } from './cache-setup'

const compute = { name: 'evalJsCode', input: { code: 'return 1' } }

describe("Anthropic's prompt cache", () => {
  it('serves the step before, after many calls at once', async () => {
    const { ask, provider } = await start()
    provider.script({ calls: [compute] }, { calls: Array(12).fill(compute) })
    await ask('go')
    assert.equal(usageOf(provider).cached, usageOf(provider, -2).input)
  })

  it('serves more with each step of a turn that has outgrown the window', async () => {
    const { ask, provider } = await start({ maxContextTokens: 4000 })
    const long = { calls: [{ ...compute, input: { code: 'return "word ".repeat(1200)' } }] }
    provider.script(long, long, long, long, long)
    await ask('go')
    assert.match(JSON.stringify(provider.requests.at(-3)!.body), /result was removed/)
    assert.ok(usageOf(provider).cached > usageOf(provider, -2).cached)
  })

  it('serves the instructions to another group', async () => {
    const { ask, provider } = await start()
    await ask(`${MENTION} hi`, { channelId: 'other' })
    await ask(`${MENTION} hi`, GROUP)
    assertReadsThePast(provider)
  })
})
