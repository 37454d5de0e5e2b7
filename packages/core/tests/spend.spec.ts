import assert from 'node:assert/strict'
import { appendFileSync, cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { startApp } from '../../../tests/support/app'
import { afterTest } from '../../../tests/support/cleanup'
import { until } from '../../../tests/support/wait'
import { Spend } from '../src/kernel/budget/spend'
import { addTokens, countTokens, NO_TOKENS } from '../src/kernel/budget/tokens'

const HOUR = 3_600_000
const agent = { name: 'helper', timezone: 'Asia/Shanghai', budget: { member: 1000, agent: 1e9 } }
const channel = { platform: 'test', channelId: 'a', selfId: 'bot', direct: false }
const alice = { agent, channel, memberId: 'alice' }
const elsewhere = { ...alice, channel: { ...channel, channelId: 'b' } }

async function start(baseDir?: string) {
  const running = await startApp(() => {}, { baseDir })
  const clock = { now: Date.parse('2026-03-01T15:00Z') }
  const errors: unknown[] = []
  const caps = { agent: 9000, channel: 5000, member: 2000 }
  const folder = join(running.baseDir, 'spend')
  const options = {
    folder,
    caps,
    now: () => clock.now,
    onError: (error: unknown) => errors.push(error),
  }
  function open(ctx = running.app) {
    const spend = new Spend(ctx, options)
    afterTest(() => spend.close())
    return spend
  }
  return { ...running, clock, errors, folder, open }
}

const used = async (spend: Spend) => (await spend.useOfCaps(alice)).map(({ used }) => used)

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

  it('keeps the spend and its one notice, though the database went first', async () => {
    const first = await start()
    const before = first.open()
    const reached = { scope: 'member', used: 1200, cap: 1000 } as const
    const claims = [before, first.open()].map((spend) => spend.claimNotice(alice, reached))
    assert.deepEqual(await Promise.all(claims), [true, false])
    before.charge(alice, 1200)
    await first.stop()
    await before.close()

    const after = (await start(first.baseDir)).open()
    assert.deepEqual(await after.exhausted(alice), reached)
    assert.equal(await after.claimNotice(alice, reached), false)
    assert.equal(await after.claimNotice(elsewhere, reached), true)
  })

  it('counts once what a killed process had charged, even among damaged lines', async () => {
    const [killed, next] = [await start(), await start()]
    killed.open().charge(alice, 9)
    cpSync(killed.folder, next.folder, { recursive: true })
    const damaged = ['{"formal":1}', '{"format":9}', '{"format":1,"rows":[{}]}', '{"format":1,"ro']
    appendFileSync(join(next.folder, readdirSync(next.folder)[0]!), `\n${damaged.join('\n')}`)

    const spend = next.open()
    assert.deepEqual(await used(spend), [9, 9, 9])
    await spend.close()
    assert.deepEqual(readdirSync(next.folder), [])
    assert.deepEqual([await used(next.open()), next.errors.length], [[9, 9, 9], 1])
  })

  it('writes the last charge when its plugin is disposed', async () => {
    const { app, open, errors } = await start()
    let spend: Spend | undefined
    const fork = app.inject(['database'], (ctx) => void (spend = open(ctx)))
    await until(() => spend, 'the plugin')
    spend!.charge(alice, 5)
    fork.dispose()
    await spend!.close()
    assert.deepEqual([await used(open()), errors], [[5, 5, 5], []])
  })

  it('loses no update between two instances', async () => {
    const { open, clock } = await start()
    const both = [open(), open()]
    for (let round = 0; round < 20; round++) {
      for (const spend of both) spend.charge(alice, 1)
      await Promise.all([...both.map(used), new Promise(setImmediate)])
    }
    await Promise.all(both.map((spend) => spend.close()))
    clock.now += 5000
    for (const spend of both) assert.deepEqual(await used(spend), [40, 40, 40])
  })

  it('adds money from two instances without drift, beside tokens that had no price', async () => {
    const { open, clock } = await start()
    const both = [open(), open()]
    const cost = { amounts: { USD: 0.000_07 }, partial: false }
    for (let round = 0; round < 50; round++) {
      for (const spend of both) spend.charge(alice, 1, { cost })
    }
    both[0].charge(alice, 5)
    await Promise.all(both.map((spend) => spend.close()))
    clock.now += 5000
    const spent = { tokens: 105, cost: { amounts: { USD: 0.007 }, partial: true } }
    assert.deepEqual((await open().spentToday(alice))[2], { scope: 'member', ...spent })
  })

  it('goes on counting while the database fails, and writes it later', async () => {
    const { app, open, errors } = await start()
    const spend = open()
    await used(spend)
    await app.database.drop('agentdir_spend')
    spend.charge(alice, 7)
    await assert.rejects(spend.history({ timezones: [], days: 1 }))
    assert.deepEqual(await used(spend), [7, 7, 7])
    const reopened = open()
    await spend.close()
    assert.deepEqual([await used(reopened), errors.length], [[7, 7, 7], 1])
  })
})
