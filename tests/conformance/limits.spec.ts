import assert from 'node:assert/strict'
import { OWN } from './hosts'
import { GROUP, MENTION, onEachHost } from './on-each-host'

onEachHost('the status', (start, host) => {
  it('shows why the model fails, or names what only our host does', async () => {
    const { ask, model, operate } = await start({ agents: { gm: {} } })
    model.otherwise({ error: { message: 'Incorrect API key provided' }, status: 401 })
    await ask(`${MENTION} hi`, GROUP)

    const status = await operate('agentdir.status', GROUP)
    assert.equal(/main:test.*key/.test(status), host === OWN, status)
    for (const limit of [/not report a model's health/, /may not read forwards.*PDF and Office/]) {
      assert.equal(limit.test(status), host !== OWN, status)
    }
  })
})
