import assert from 'node:assert/strict'
import { startSuite } from '../support/suite'
import { liveThrough, SET_UPS } from './conversation'
import { EVERY_FEATURE, MAIN_SERVICES } from './every-feature'
import { resultsOf, startProvider } from '.'

for (const [name, start] of Object.entries(SET_UPS)) {
  describe(`the service ${name}`, () => {
    if (MAIN_SERVICES.includes(name)) {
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
