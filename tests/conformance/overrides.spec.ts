import assert from 'node:assert/strict'
import { callTool } from '../support/model'
import { scriptAgent } from '../support/suite'
import { allTextOf, MENTION, onEachHost } from './on-each-host'

const job = scriptAgent("function run() { return 'ran' }")
const gm = {
  ...job,
  'agent.acl': `agent { eval = false }  will { names = ["Gem"] }  memory {}  ${job['agent.acl']}`,
}

onEachHost('one folder in two channels', (start, host) => {
  it('has each channel’s model, will and note, and no evalJsCode in either', async () => {
    const overrides = { model: 'main/other', will: { keywords: 'dice' }, note: 'Speak in rhyme.' }
    const bindings = [{ agent: 'gm' }, { agent: 'gm', channelId: 'lively', ...overrides }]
    const { ask, model, operate, use } = await start({ agents: { gm }, config: { bindings } })
    const [lively, quiet] = [{ channelId: 'lively' }, { channelId: 'quiet' }]
    model.otherwise('Yes?')

    assert.deepEqual(await ask('any dice here?', quiet), [])
    assert.deepEqual(await ask('any dice here?', lively), ['Yes?'])
    assert.deepEqual(await ask('Gem?', quiet), ['Yes?'])
    const [first, second] = model.requests
    assert.match(allTextOf(first), /Speak in rhyme\./)
    assert.doesNotMatch(allTextOf(second), /rhyme/)
    assert.equal(second.model, 'test')
    if (host.generation !== 'G1') assert.equal(first.model, 'other')
    else
      assert.match(await operate('agentdir.status', lively), /cannot give an agent its own model/)

    assert.doesNotMatch(JSON.stringify(model.requests), /evalJsCode/)
    assert.match(await use('runScript', { name: 'job' }), /ran/)
    model.script(callTool('memory', { remember: 'Likes tea' }), 'Noted.')
    await ask(`${MENTION} I like tea`, { channelId: 'third' })
    assert.match(allTextOf(model.requests.at(-1)), /Noted\./)
  })
})
