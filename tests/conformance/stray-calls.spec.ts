import assert from 'node:assert/strict'
import { callTool } from '../support/model'
import { onEachHost } from './on-each-host'

onEachHost('calls that reach no tool', (start) => {
  it('are in the ledger, each once, beside those that do', async () => {
    const { ask, model, ledger } = await start({ agents: { gm: {} } })
    const broken = { toolCalls: [{ name: 'evalJsCode', arguments: '{"code": ' }] }
    model.script(callTool('teleport'), broken, callTool('evalJsCode', {}), 'No luck.')
    await ask('go')
    const [{ calls }] = await ledger('turn')
    assert.deepEqual(
      calls.map(({ tool }) => tool),
      ['teleport', 'evalJsCode', 'evalJsCode'],
    )
    assert.deepEqual(
      calls.slice(0, 2).map(({ problem }) => problem),
      ['unknown-tool', 'malformed'],
    )
  })
})
