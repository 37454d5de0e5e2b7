import assert from 'node:assert/strict'
import { startSuite } from '../support/suite'
import { liveThrough, SET_UPS } from './conversation'
import { resultsOf, startProvider } from '.'

const EVERY_FEATURE = {
  'instructions.md': 'You help a guild.',
  'agent.acl': `
memory {}
reminders {}
collaboration {}
http "example.invalid" {}
uses { commands = ["echo"] }
scripts "job" {
  path          = "scripts/job.js"
  allowed_tools = ["http", "command", "state"]
  inputs = {
    size  = { type = "integer", enum = [1, 2], default = 1 }
    items = { type = "array" }
    extra = { type = "object", required = false }
  }
}`,
  'scripts/job.js': 'async function run() {}',
  'skills/greeting.md': 'Greet with a bow.',
  'knowledge/rules.md': '# Rules\n\nThe raid is on Friday.',
}

/** To a service that is here already. The slow tests take the agents through these too. */
const SECOND_WAYS = ['anthropic-relay', 'deepseek as openai-compatible']

for (const [name, start] of Object.entries(SET_UPS)) {
  describe(`the service ${name}`, () => {
    if (!SECOND_WAYS.includes(name)) {
      it('answers every member for an agent with every feature', async () => {
        await liveThrough(await start(), 'all', EVERY_FEATURE)
      })
    }

    it('takes over a history and a turn that another model began, and reports its cache', async () => {
      const [first, service] = [await startProvider('compatible', { id: 'first' }), await start()]
      const { ask, ledger } = await startSuite({
        agents: { gm: { 'skills/greeting.md': 'Greet with a bow.' } },
        provider: first,
        hostConfig: {
          providers: [first.provider, service.provider],
          fallbackModel: service.chatModel,
        },
      })
      const calls = [{ name: 'loadSkill', input: { name: 'greeting' } }]
      first.script(
        { thinking: 'Hm.', calls },
        'Hello.',
        { calls, usage: { cached: 0 } },
        { error: 'balance' },
      )
      service.script({ text: 'Hello again.', usage: { input: 900, cached: 600 } })

      assert.deepEqual(await ask('Hello!'), ['Hello.'])
      const said = await ask('Once more!')
      assert.deepEqual(
        service.refusals.map(({ body }) => body),
        [],
      )
      assert.deepEqual(said, ['Hello again.'])
      assert.match(resultsOf(service.requests[0]).at(-1)!.text, /Greet with a bow/)
      const [, { tokens }] = await ledger('turn', 2)
      assert.equal(tokens.cached, name === 'ollama' ? 0 : 600)
    })
  })
}
