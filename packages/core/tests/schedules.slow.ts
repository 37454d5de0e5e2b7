import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { setClock } from '../../../tests/support/clock'
import { latch, until } from '../../../tests/support/wait'
import { agentWith, GROUP, hourly, start, TICK_MS } from './schedules-setup'

describe('a schedule', () => {
  it('counts from when another process first saw its new times', async () => {
    setClock('2026-03-01T08:30:00Z')
    const { app, edit, runs } = await start(agentWith(hourly().replace('0 *', '0 20')))
    const [{ id, value }] = await app.database.get('agentdir_setting', { kind: 'schedule' })
    setClock('2026-03-01T09:02:00Z')
    await app.database.set('agentdir_setting', { id }, { value: value.replace('0 20', '0 *') })
    await edit('gm', agentWith(hourly()).gm)
    await until(async () => (await runs()).join() === '09:00 done')
  })

  it('neither loses nor repeats a slot when the clock runs ahead and is put right', async () => {
    setClock('2026-03-01T08:30:00Z')
    const { bot, runs } = await start(agentWith(hourly().replace('0 *', '0 9')))
    const jumps = ['03-01T16:30', '03-01T08:31', '03-01T09:00', '04-01T12:00', '03-01T09:02']
    for (const time of jumps) {
      setClock(`2026-${time}:00Z`)
      await sleep(TICK_MS)
    }
    await until(async () => (await runs()).join() === '09:00 done')
    assert.equal(bot.sent.length, 1)
  })

  it('passes over groups that the bot left or Koishi ignores, and chats it only now covers', async () => {
    setClock('2026-03-01T08:30:00Z')
    const agents = agentWith(hourly('missed = "once"'))
    const { app, bot, ask, edit, settled } = await start(agents, { bindings: [{ agent: 'gm' }] })
    for (const channelId of ['left', 'ignored', 'group', undefined]) {
      await ask('<at id="bot"/> job', { channelId })
    }
    await until(async () => (await app.database.get('agentdir_visit', {})).length === 4)
    await app.database.setChannel(bot.platform, 'ignored', { flag: 1 })
    bot.dispatch(bot.session({ type: 'guild-removed', guild: { id: 'left' } }))
    await until(async () => (await app.database.get('agentdir_visit', {})).length === 3)
    setClock('2026-03-01T09:20:00Z')
    await settled(1)
    await edit('gm', agentWith(hourly('missed = "once"  direct = true')).gm)
    await sleep(TICK_MS)
    assert.deepEqual(
      bot.sent.slice(4).map(({ channelId }) => channelId),
      ['group'],
    )
  })

  it('still reaches the channels that were waiting their turn when the agent was edited', async () => {
    setClock('2026-03-01T08:59:00Z')
    const agents = agentWith('schedules "hi" { cron = "0 9 * * *"  prompt = "p.md" }')
    const bindings = [{ agent: 'gm', channelId: ['a', 'b'] }]
    const { model, edit, runs, settled } = await start(agents, {
      bindings,
      config: { scheduleConcurrency: 1 },
    })
    const thinking = latch()
    model.otherwise(() => thinking.opened.then(() => 'Hello.'))
    setClock('2026-03-01T09:00:00Z')
    await until(() => model.requests.length === 1)
    // A channel that was still being looked at when the slot came joins the line a second later.
    setClock('2026-03-01T09:00:01Z')
    await sleep(TICK_MS)
    setClock('2026-03-01T09:06:00Z')
    await edit('gm', { 'instructions.md': 'Be brief.' })
    thinking.open()
    await settled(2)
    assert.deepEqual(await runs(), ['09:00 done', '09:00 done'])
  })

  it('records an ending that the database refused at first', async () => {
    setClock('2026-03-01T08:59:00Z')
    const { app, operate, logs } = await start(agentWith(hourly()))
    const driver = app.database.drivers[0]
    driver.set = () => Promise.reject(new Error('disk full'))
    setClock('2026-03-01T09:00:00Z')
    await until(() => logs.join().includes('disk full'))
    delete driver.set
    assert.match(await operate('agentdir.schedule', GROUP), /09:00 UTC, done/)
  })

  for (const [missed, last] of [
    ['skip', 'missed'],
    ['once', 'done'],
  ]) {
    it(`records five hours away as missed, and with "${missed}" leaves the last one ${last}`, async () => {
      const agents = agentWith(hourly(`missed = "${missed}"`))
      setClock('2026-03-01T09:30:00Z')
      const first = await start(agents)
      await until(async () => (await first.app.database.get('agentdir_visit', {})).length)
      await first.stop()

      setClock('2026-03-01T14:30:00Z')
      const { runs, settled } = await start(agents, { baseDir: first.baseDir })
      await settled(5)
      setClock('2026-03-01T15:00:00Z')
      await settled(6)
      const earlier = ['10', '11', '12', '13'].map((hour) => `${hour}:00 missed`)
      assert.deepEqual(await runs(), [...earlier, `14:00 ${last}`, '15:00 done'])
    })
  }

  it('waits five minutes for a bot that is offline, and calls no model meanwhile', async () => {
    setClock('2026-03-01T09:59:00Z')
    const { bot, model, runs, settled } = await start(
      agentWith('schedules "hi" { cron = "0 * * * *"  prompt = "p.md" }'),
    )
    model.otherwise('Hello.')
    await sleep(TICK_MS)
    bot.offline()
    setClock('2026-03-01T10:04:00Z')
    await sleep(TICK_MS)
    assert.deepEqual([await runs(), model.requests.length], [[], 0])
    bot.online()
    await settled(1)

    bot.offline()
    setClock('2026-03-01T11:06:00Z')
    await settled(2)
    assert.deepEqual([await runs(), model.requests.length], [['10:00 done', '11:00 missed'], 1])
  })

  it('shows a run that a restart cut off as interrupted, and does not run it again', async () => {
    const agents = agentWith(hourly(), "const run = (ctx) => ctx.tool('slow.wait')")
    let started = 0
    const wait = () => new Promise(() => started++)
    const load = (app) =>
      app.inject(['agentdir'], (ctx) => void ctx.agentdir.bridge('slow', { wait }))
    setClock('2026-03-01T10:00:00Z')
    const first = await start(agents, { load })
    await until(() => started)
    await first.stop()

    const { operate } = await start(agents, { load, baseDir: first.baseDir })
    await sleep(TICK_MS)
    assert.match(
      await operate('agentdir.schedule.list', GROUP),
      /last at 2026-03-01 10:00 UTC, interrupted$/,
    )
    assert.equal(started, 1)
  })

  it('reaches, under a wildcard, only groups that spoke to it, and direct chats when asked', async () => {
    const schedules = `
      schedules "groups" { cron = "0 * * * *"  script = "job" }
      schedules "everyone" { cron = "1 * * * *"  script = "job"  direct = true }
      schedules "named" { cron = "2 * * * *"  script = "job"  channels = ["test:new", 123] }`
    setClock('2026-03-01T09:59:00Z')
    const { ask, bot, settled } = await start(agentWith(schedules), { bindings: [{ agent: 'gm' }] })
    await ask('job', GROUP)
    await ask('job')
    await ask('just chatting', { channelId: 'quiet' })

    const reached = []
    for (const [minute, total] of [
      ['00', 1],
      ['01', 3],
      ['02', 5],
    ]) {
      bot.sent.length = 0
      setClock(`2026-03-01T10:${minute}:00Z`)
      await settled(total)
      reached.push(bot.sent.map(({ channelId }) => channelId).sort())
    }
    assert.deepEqual(reached, [['group'], ['group', 'private:alice'], ['123', 'new']])
  })

  it('posts once in a direct chat that a rule names by an id that could be a group', async () => {
    setClock('2026-03-01T09:59:00Z')
    const bindings = [{ agent: 'gm', channelId: 'dm-7' }]
    const { app, ask, bot, settled } = await start(agentWith(hourly()), { bindings })
    const targets = async () => (await app.agentdir.bindings.list()).total
    await app.agentdir.tasks.schedules()
    await ask('job', { event: { channel: { id: 'dm-7', type: 1 } } })
    await until(async () => (await app.database.get('agentdir_visit', { spoken: true })).length)

    bot.sent.length = 0
    setClock('2026-03-01T10:00:00Z')
    await settled(1)
    await sleep(TICK_MS)
    assert.equal(bot.sent.length, 1)
    assert.equal(await targets(), 1)
  })

  it('spreads many channels under the limit on concurrency', async () => {
    const gate = latch()
    let [inFlight, most] = [0, 0]
    async function wait() {
      most = Math.max(most, ++inFlight)
      await gate.opened
      inFlight--
    }
    setClock('2026-03-01T10:00:00Z')
    const { settled } = await start(
      agentWith(hourly(), "const run = (ctx) => ctx.tool('slow.wait')"),
      {
        bindings: [{ agent: 'gm', channelId: ['a', 'b', 'c', 'd', 'e'] }],
        config: { scheduleConcurrency: 2 },
        load: (app) =>
          app.inject(['agentdir'], (ctx) => void ctx.agentdir.bridge('slow', { wait })),
      },
    )
    await until(() => inFlight === 2)
    await sleep(TICK_MS)
    gate.open()
    await settled(5)
    assert.equal(most, 2)
  })
})
