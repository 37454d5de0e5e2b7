import assert from 'node:assert/strict'
import { addTokens, countTokens, NO_TOKENS } from '../src/kernel/budget/tokens'
import { alice, elsewhere, start } from './spend-setup'

const HOUR = 3_600_000

describe('counting tokens', () => {
  const guess = () => ({ input: 70, output: 7 })

  it('counts cached input as a quarter', () => {
    const tokens = countTokens({ input: 1000, cached: 800, output: 0 }, () => assert.fail())
    assert.deepEqual([tokens.charged, tokens.estimated], [400, false])
  })

  it('estimates what is missing, zero or nonsense', () => {
    for (const usage of [{}, { input: 0, output: 0 }, { input: NaN, output: -1 }]) {
      assert.equal(countTokens(usage, guess).charged, 77)
    }
    const total = addTokens(NO_TOKENS, countTokens({ input: 10 }, guess))
    assert.deepEqual(total, { input: 10, cached: 0, output: 7, charged: 17, estimated: true })
  })
})

describe('spend', () => {
  it('holds a member to the smaller cap across channels, and nobody else', async () => {
    const spend = (await start()).open()
    spend.charge(alice, 600)
    assert.equal(await spend.exhausted(alice), undefined)
    spend.charge(elsewhere, 400)
    assert.deepEqual(await spend.useOfCaps(alice), [
      { scope: 'agent', used: 1000, cap: 9000 },
      { scope: 'channel', used: 600, cap: 5000 },
      { scope: 'member', used: 1000, cap: 1000 },
    ])
    assert.equal((await spend.exhausted(alice))?.scope, 'member')
    assert.equal(await spend.exhausted({ ...alice, memberId: 'bob' }), undefined)
  })

  it("begins anew at the agent's midnight, and forgets after 90 days", async () => {
    const { open, clock, app } = await start()
    const spend = open()
    spend.charge(alice, 1000)
    clock.now += HOUR
    assert.equal(await spend.exhausted(alice), undefined)
    const timezones = [alice.agent.timezone]
    assert.deepEqual(await spend.history({ agent: 'helper', timezones, days: 2 }), [
      { day: '2026-03-01', tokens: 1000 },
      { day: '2026-03-02', tokens: 0 },
    ])
    clock.now += 92 * 24 * HOUR
    spend.charge(alice, 1)
    await spend.close()
    const rows = await app.database.get('agentdir_spend', {})
    assert.deepEqual(
      rows.map((row) => row.tokens),
      [1, 1, 1],
    )
  })
})
