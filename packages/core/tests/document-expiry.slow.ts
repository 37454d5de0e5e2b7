import assert from 'node:assert/strict'
import { Time } from 'koishi'
import { holdIntervals, setClock } from '../../../tests/support/clock'
import { startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const START = Date.parse('2030-01-01T00:00Z')

async function start(documents = {}, channels = ['idle']) {
  const passHour = holdIntervals(Time.hour)
  setClock(new Date(START).toISOString())
  const suite = await startSuite({ agents: { scribe: {} }, config: { documents } })
  const { app, ask, bot } = suite
  for (const channelId of channels) await ask('agentdir.document.set plan 0 a house', { channelId })

  // A sweep gives no sign of its end, but it does nothing except through the database.
  let queries = 0
  const [driver] = app.database.drivers
  for (const method of ['get', 'set', 'remove']) {
    const real = driver[method].bind(driver)
    driver[method] = (...args) => (queries++, real(...args))
  }
  async function sweepOn(day: number, sweeps = 1) {
    Date.now = () => START + day * Time.day
    for (let n = 0; n < sweeps; n++) passHour()
    let [before, quiet] = [-1, 0]
    await until(() => {
      quiet = queries === before ? quiet + 1 : 0
      before = queries
      return quiet > 10
    })
  }
  const warned = () =>
    bot.sent.filter(({ text }) => /deleted in 14 days: plan/.test(text)).map((it) => it.channelId)
  const stored = async () => (await app.database.get('agentdir_content', {})).length
  return { ...suite, sweepOn, warned, stored }
}

describe('unused documents', () => {
  it('are deleted 14 days after one warning, unless someone looks at them', async () => {
    const { ask, sweepOn, warned, stored } = await start({}, ['idle', 'read', 'kept'])
    await sweepOn(179)
    await ask('agentdir.document plan', { channelId: 'read' })
    assert.deepEqual(warned(), [])
    await sweepOn(181, 2)
    assert.deepEqual(warned().sort(), ['idle', 'kept'])
    await ask('agentdir.document', { channelId: 'kept' })
    await sweepOn(194)
    assert.equal(await stored(), 3)
    await sweepOn(195)
    assert.equal(await stored(), 2)
    assert.match((await ask('agentdir.document', { channelId: 'idle' }))[0], /no documents/)
    assert.equal(warned().length, 2)
  })

  it('count from the upgrade, and stay until a warning has arrived and is recent', async () => {
    const { app, bot, operate, sweepOn, warned, stored } = await start({ keepDays: 30 })
    await operate('agentdir.bind scribe', { channelId: 'idle' })
    const [{ place, shelf }] = await app.database.get('agentdir_shelf', {})
    const asReleased = JSON.stringify({ ...JSON.parse(shelf), idle: undefined })
    await app.database.set('agentdir_shelf', { place }, { shelf: asReleased })
    for (const day of [400, 429]) await sweepOn(day)
    assert.deepEqual(warned(), [])

    bot.failure = new Error('muted')
    for (const day of [431, 446]) await sweepOn(day)
    bot.failure = undefined
    await operate('agentdir.pause', { channelId: 'idle' })
    await sweepOn(461)
    assert.deepEqual([warned(), await stored()], [[], 1])

    await operate('agentdir.resume', { channelId: 'idle' })
    for (const day of [462, 600]) await sweepOn(day)
    assert.deepEqual([warned(), await stored()], [['idle', 'idle'], 1])
    await sweepOn(614)
    assert.equal(await stored(), 0)
  })

  it('are warned of again if a pause kept members from saving them', async () => {
    const { ask, operate, sweepOn, warned, stored } = await start()
    await sweepOn(181)
    await operate('agentdir.pause', { channelId: 'idle' })
    assert.match((await ask('agentdir.document', { channelId: 'idle' }))[0], /paused/)
    await sweepOn(182)
    await operate('agentdir.resume', { channelId: 'idle' })
    await sweepOn(196)
    assert.deepEqual([warned(), await stored()], [['idle', 'idle'], 1])
  })

  it('stay for ever with keepDays 0', async () => {
    const { sweepOn, warned, stored } = await start({ keepDays: 0 })
    for (const day of [1000, 1015]) await sweepOn(day)
    assert.deepEqual([warned(), await stored()], [[], 1])
  })
})
