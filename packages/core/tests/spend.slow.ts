import assert from 'node:assert/strict'
import { appendFileSync, cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { until } from '../../../tests/support/wait'
import { Spend } from '../src/kernel/budget/spend'
import { alice, elsewhere, start } from './spend-setup'

const used = async (spend: Spend) => (await spend.useOfCaps(alice)).map(({ used }) => used)

describe('spend', () => {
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
