import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { setClock } from '../../../tests/support/clock'
import { plan } from '../src/features/schedules/plan'
import { agentWith, GROUP, hourly, start, TICK_MS } from './schedules-setup'

describe('a schedule', () => {
  it('fires a slot once, whatever ticks, reloads, clock steps and restarts follow', async () => {
    setClock('2026-03-01T21:59:00Z')
    const first = await start(agentWith(hourly()))
    await sleep(TICK_MS)
    setClock('2026-03-01T22:00:00Z')
    await first.settled(1)
    for (const time of ['22:00:11', '21:59:30', '22:00:59']) {
      setClock(`2026-03-01T${time}Z`)
      await first.operate('agentdir.reload gm')
      await sleep(TICK_MS)
    }
    assert.equal(first.bot.sent.filter(({ text }) => text === 'tick').length, 1)
    assert.equal(first.model.requests.length, 0)
    await first.stop()

    setClock('2026-03-01T22:03:00Z')
    const second = await start(agentWith(hourly()), { baseDir: first.baseDir })
    await sleep(TICK_MS)
    assert.deepEqual([await second.runs(), second.bot.sent], [['22:00 done'], []])
  })

  it('is listed in its zone, and can be run, paused and resumed from chat', async () => {
    const daily =
      'schedules "recap" { cron = "0 9 * * *"  timezone = "Asia/Shanghai"  script = "job"  missed = "once" }'
    setClock('2026-03-01T00:00:00Z')
    const { operate, ask, runs, settled, bot } = await start(agentWith(daily))
    const command = (words) => operate(`agentdir.schedule.${words}`, GROUP)

    assert.equal(await command('list'), 'recap (0 9 * * *): next at 2026-03-01 09:00 Asia/Shanghai')
    assert.deepEqual(await ask('agentdir.schedule.run recap', GROUP), ['Low authority.'])
    assert.equal(await command('run nope'), 'Name a schedule. There are: recap')
    assert.equal(await command('run recap'), 'tick\nrecap: done')
    assert.match(
      await command('pause recap'),
      /paused here; last at 2026-03-01 08:00 Asia\/Shanghai, done/,
    )
    setClock('2026-03-01T01:00:10Z')
    await sleep(TICK_MS)
    assert.match(await command('resume ｒｅｃａｐ'), /^recap .*next at/)

    bot.failure = new Error('muted')
    setClock('2026-03-02T01:00:00Z')
    await settled(2)
    assert.deepEqual(await runs(), ['00:00 done', '01:00 undelivered'])
  })
})

describe('the plan for a schedule’s slots', () => {
  it('records a bounded number after a long absence of a frequent cron', () => {
    const schedule = { cron: '* * * * * *', timezone: 'UTC', missed: 'skip' }
    const now = Date.parse('2026-03-01T00:00:00Z')
    const { missed, run } = plan(schedule, { after: 0, now, isOnline: true })
    assert.deepEqual([missed.length, missed.at(-1), run], [100, now - 1000, now])
  })
})
