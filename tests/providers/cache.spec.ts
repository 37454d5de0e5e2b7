import assert from 'node:assert/strict'
import { startSuite } from '../support/suite'
import { startProvider } from '.'
import { assertReadsThePast, GROUP, MENTION, start, usageOf } from './cache-setup'

describe("Anthropic's prompt cache", () => {
  it('serves the past, in spite of a note and of more than 20 new blocks', async () => {
    const { ask, use, provider, chatter } = await start()
    await use('memory', { remember: 'plays a healer' }, GROUP)
    for (let turn = 0; turn < 2; turn++) {
      await chatter(20)
      await ask(`${MENTION} hi`, GROUP)
    }
    assertReadsThePast(provider)
  })

  it('serves talk that the model met with silence', async () => {
    const { ask, provider, chatter } = await start()
    provider.script('[silent]')
    await chatter(20)
    assert.deepEqual(await ask(`${MENTION} hi`, GROUP), [])
    await chatter(5)
    await ask(`${MENTION} hi`, GROUP)
    assertReadsThePast(provider)
  })
})

describe('lore and prompt caches', () => {
  const keeper = {
    'instructions.md': 'Be brief. '.repeat(500),
    'agent.acl': 'knowledge { lore_messages = 2 }',
    'knowledge/reef.md': '---\nkeys: reef\n---\nRocks lie north.',
    'knowledge/lamp.md': '---\nkeys: lamp\n---\nIt burns oil.',
  }

  for (const service of ['anthropic', 'compatible'] as const) {
    it(`leaves the past cached on ${service}, as entries come and go`, async () => {
      const provider = await startProvider(service)
      const { ask } = await startSuite({ agents: { keeper }, provider })
      provider.otherwise({ text: 'Yes.' })
      await ask(`${MENTION} ${'talk '.repeat(400)}`, GROUP)
      for (const [key, lore] of [
        ['reef', 'Rocks'],
        ['lamp', 'It burns'],
        ['tea'],
        ['reef', 'Rocks'],
      ]) {
        await ask(key, GROUP)
        await ask(`${MENTION} hi`, GROUP)
        const body = JSON.stringify(provider.requests.at(-1)!.body)
        assert.equal(body.match(/Rocks|It burns/g)?.join(), lore)
        const unread = usageOf(provider, -2).input - usageOf(provider).cached
        assert.ok(unread < 200, `${unread} tokens were not read after "${key}"`)
      }
    })
  }
})
