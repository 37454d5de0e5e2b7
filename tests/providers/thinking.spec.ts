import assert from 'node:assert/strict'
import { setClock } from '../support/clock'
import { startSuite } from '../support/suite'
import { startProvider } from '.'
import { agents, call, compute, say, thoughtsIn } from './thinking-setup'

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
})
