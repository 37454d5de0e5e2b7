import assert from 'node:assert/strict'
import { promptOf } from '../../../tests/providers'
import { BAD, isProbe, NOTICE, start } from './moderation-setup'

describe('host: a request that the provider moderates', () => {
  it("answers 45 mentions after a bystander's flagged message", async () => {
    const { provider, talk, mention, flagged, eventsOf } = await start()
    for (let n = 0; n < 8; n++) await talk(n === 2 ? `so ${BAD}` : `talk ${n}`, { userId: `u${n}` })
    const replies = []
    for (let n = 0; n < 45; n++) replies.push(...(await mention(`question ${n}`)).replies)

    assert.deepEqual(replies, Array(45).fill('ok'))
    const probes = provider.requests.filter(isProbe)
    assert.ok(probes.length <= 7, `${probes.length} probes`)
    assert.equal(provider.requests.length, 45 + 1 + probes.length)
    assert.ok(probes.every(({ body, tools }) => body.max_tokens === 16 && tools.length === 0))
    const paid = provider.answered.filter(({ request }) => isProbe(request))
    assert.equal(eventsOf('turn.spend').length, paid.length)
    assert.deepEqual(flagged(), ['message'])
    assert.match(promptOf(provider.requests.at(-1)), /talk 1.*left out.*talk 3/s)
  })

  for (const service of ['kimi', 'zhipu', 'dashscope', 'relay'] as const) {
    it(`recovers on ${service}`, async () => {
      const { talk, recovers } = await start({}, {}, service)
      await talk(BAD, { userId: 'eve' })
      await recovers()
    })
  }

  it('answers in a group whose name is flagged', async () => {
    const { mention } = await start()
    const named = { event: { guild: { id: 'g', name: `the ${BAD} club` } } }
    assert.deepEqual((await mention('first', named)).replies, ['ok'])
    const second = await mention('second', named)
    assert.deepEqual([second.replies, second.requests.length], [['ok'], 1])
  })

  it('tells the asker of their own message, a second time for free, and answers the next', async () => {
    const { mention, recovers, flagged } = await start()
    assert.match((await mention(BAD)).replies.join(), NOTICE)
    const again = await mention(BAD)
    assert.match(again.replies.join(), NOTICE)
    assert.equal(again.requests.length, 0)
    await recovers()
    assert.deepEqual(flagged(), ['request', 'request'])
  })
})
