import assert from 'node:assert/strict'
import { startSuite } from '../support/suite'
import { startProvider } from '.'

describe('a stand-in for a model service', () => {
  it('serves the host', async () => {
    const provider = await startProvider('compatible')
    const { ask, evaluate } = await startSuite({ agents: { plain: {} }, provider })
    provider.script({ thinking: 'Hm.', text: 'Hello.' })
    assert.deepEqual(await ask('hi'), ['Hello.'])
    assert.match(await evaluate('return 6 * 7'), /42/)
    assert.match(provider.requests[0].system, /You are plain/)
    assert.deepEqual(provider.refusals, [])
  })
})
