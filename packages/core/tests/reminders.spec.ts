import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { setClock } from '../../../tests/support/clock'
import { callTool, textsOf } from '../../../tests/support/model'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { latch, until } from '../../../tests/support/wait'
import { resolveWhen } from '../src/features/reminders/when'

const GROUP = { channelId: 'group' }
const BOB = { ...GROUP, userId: 'bob' }
const ADMIN = { ...GROUP, userId: 'boss', event: { member: { roles: [{ id: 'admin' }] } } }
/** A Wednesday, 10:00 in Shanghai. */
const NOW = '2026-03-04T02:00:00Z'

const files = scriptAgent("const run = () => 'secret'")
const agents = {
  aide: {
    ...files,
    'agent.acl': `${files['agent.acl']}
      agent { timezone = "Asia/Shanghai" }
      permissions "job" { who = "admin" }
      reminders { per_member = 2 }`,
  },
}

describe("a reminder's time", () => {
  const resolve = (when, repeat = 'once', timezone = 'Asia/Shanghai') => {
    const { dueAt, cron } = resolveWhen(when, repeat, { timezone, now: Date.parse(NOW) })
    return `${new Date(dueAt).toISOString().slice(0, 16)} ${cron}`.trim()
  }

  for (const [expected, ...input] of [
    ['2026-03-04T02:30', 'in 30m'],
    ['2026-03-04T03:00', '1小时'],
    ['2026-03-04T12:00', '２０：００'],
    ['2026-03-05T01:00', '9:00'],
    ['2026-03-04T16:00', 'tomorrow 00:00'],
    ['2026-03-06T12:00', 'Friday 20:00'],
    ['2026-03-06T12:00', 'friday at 8pm'],
    ['2026-03-06T12:00', '周五20:00'],
    ['2026-03-06T12:00', '2026-3-6 8:00 PM'],
    ['2026-03-06T12:00', '2026-03-06T21:00:00+09:00'],
    ['2026-03-04T16:00', '明天 12am'],
    ['2026-03-04T02:30', '30分钟后'],
    ['2026-03-05T01:00 0 9 * * *', 'today 09:00', 'daily'],
    ['2026-03-11T01:00', 'wed 09:00'],
    ['2028-02-29T12:00', '2028-02-29T20:00:00'],
    ['2026-03-04T07:00', 'today 23:00', 'once', 'America/Los_Angeles'],
    ['2026-03-09T13:00', '2026-03-09 09:00', 'once', 'America/New_York'],
    ['2026-03-06T12:00 0 20 * * 5', 'friday 20:00', 'weekly'],
    ['2026-03-09T00:30 30 8 * * 1-5', 'saturday 8:30', 'weekdays'],
    ['2026-04-01T01:00 0 9 1 * *', '2026-04-01 09:00', 'monthly'],
  ]) {
    it(`reads ${input.join(', ')}`, () => assert.equal(resolve(...input), expected))
  }

  it('refuses the past, and what it cannot read, saying what time it is', () => {
    for (const when of ['today 09:00', '2025-12-31 20:00', '0m']) {
      assert.throws(() => resolve(when), /in the past\. It is now Wednesday 2026-03-04 10:00/)
    }
    for (const when of [
      '2027-02-30 10:00',
      '2027-13-01 10:00',
      '25:00',
      '13pm',
      '8',
      'soon 10:00',
      '',
    ]) {
      assert.throws(() => resolve(when), /write "when" like/)
    }
    assert.throws(() => resolve('9999d'), /three years/)
  })
})

describe('a reminder', () => {
  it('survives a restart, says when it is late, and a recurring one fires once for an absence', async () => {
    setClock(NOW)
    const first = await startSuite({ agents })
    await first.use('reminder', { when: '11:00', text: '<at type="all"/> tea' }, GROUP)
    await first.use('reminder', { when: '12:00', text: 'lunch', repeat: 'daily' }, BOB)
    await first.stop()

    setClock('2026-03-07T04:01:00Z')
    const { bot, model, ask } = await startSuite({ agents, baseDir: first.baseDir })
    await until(() => bot.sent.length === 2)
    await sleep(1200)
    assert.deepEqual(bot.sent.map(({ content }) => content).sort(), [
      '<at id="alice"/> ⏰ &lt;at type="all"/&gt; tea (was due at 2026-03-04 11:00 Asia/Shanghai)',
      '<at id="bob"/> ⏰ lunch',
    ])
    assert.equal(model.requests.length, 0)
    assert.deepEqual(await ask('agentdir.reminders', ADMIN), [
      '#2 2026-03-08 12:00 Asia/Shanghai, daily, bob: lunch',
    ])
  })

  it('has a quota, and only its owner or an admin cancels it, in its own channel', async () => {
    setClock(NOW)
    const { use, ask } = await startSuite({ agents })
    const create = (from, more) => use('reminder', { when: '1h', text: 'raid', ...more }, from)
    await create(GROUP)
    await create(GROUP)
    assert.match(await create(GROUP), /may have 2 reminders/)
    assert.match(await create(BOB, { member: 'alice' }), /only for a member who is speaking/)

    assert.match(await use('reminder', { action: 'cancel', id: 1 }, BOB), /only its owner/)
    for (const id of ['1', '１', '＃１']) {
      assert.match((await ask(`agentdir.reminders.cancel ${id}`, BOB))[0], /Only its owner/)
    }
    assert.deepEqual(await ask('agentdir.reminders', BOB), ['There are no reminders.'])
    assert.equal(await use('reminder', { action: 'list' }), 'No reminders.')
    assert.match((await ask('agentdir.reminders.cancel 1'))[0], /Give a number/)

    assert.equal(await use('reminder', { action: 'cancel', id: 1 }, GROUP), 'Cancelled.')
    assert.deepEqual(await ask('agentdir.reminders.cancel #2', ADMIN), ['Cancelled.'])
    assert.equal(await use('reminder', { action: 'list' }, GROUP), 'No reminders.')
  })

  it("as a task has a plain member's rights, cannot breed, and reminds even if the model fails", async () => {
    setClock(NOW)
    const { use, model, bot, ledger } = await startSuite({ agents })
    await use('reminder', { when: '11:00', text: 'run the job', task: true }, ADMIN)
    model.script(
      callTool('runScript', { name: 'job' }),
      callTool('reminder', { when: '1m', text: 'again', task: true }),
      { error: { message: 'no balance' }, status: 402 },
    )
    setClock('2026-03-04T03:00:00Z')
    const [, , { origin, caller }] = await ledger('turn', 3)
    assert.ok(bot.sent.some(({ content }) => content === '<at id="boss"/> ⏰ run the job'))

    const [job, again] = textsOf(model.requests.at(-1), 'tool').slice(-2)
    assert.match(job, /no permission/)
    assert.match(again, /only a member can ask/)
    assert.deepEqual([origin, caller.id, caller.isAdmin], ['reminder', 'boss', false])
  })

  it('is tried again after a failed send, and is not posted for a member blocked since', async () => {
    setClock(NOW)
    const { app, use, bot } = await startSuite({ agents })
    for (const from of [GROUP, BOB]) await use('reminder', { when: '11:00', text: 'tea' }, from)
    await app.database.setUser(bot.platform, 'bob', { authority: 0 })
    const waiting = async () =>
      (await app.database.get('agentdir_reminder', {})).map(({ failures }) => failures).join()

    bot.failure = new Error('busy')
    setClock('2026-03-04T03:00:00Z')
    await until(async () => (await waiting()) === '1')
    bot.failure = undefined
    setClock('2026-03-04T03:01:00Z')
    await until(async () => (await waiting()) === '')
    assert.deepEqual(
      bot.sent.slice(2).map(({ content }) => content),
      ['<at id="alice"/> ⏰ tea'],
    )
  })
})

describe('a burst of reminders', () => {
  /** Has `count` reminders come due together, and lets the test act as each is being sent. */
  async function burst(
    count: number,
    onSend: (nth: number) => unknown,
    task = false,
    minute?: number,
  ) {
    setClock(NOW)
    const config = { scheduleConcurrency: 2, sendLimit: { minute } }
    const suite = await startSuite({ agents, config })
    const { database } = suite.app
    await suite.use('reminder', { when: '11:00', text: 'tea', task }, GROUP)
    const [first] = await database.get('agentdir_reminder', {})
    const copies = Array.from({ length: count - 1 }, (_, index) => ({ ...first, id: index + 2 }))
    await database.upsert('agentdir_reminder', copies)
    let begun = 0
    suite.app.on('before-send', async ({ content }) => {
      if (content?.includes('⏰')) await onSend(++begun)
    })
    setClock('2026-03-04T03:00:00Z')
    const delivered = () => suite.bot.sent.filter(({ text }) => text.includes('⏰')).length
    const outcomes = async () => (await database.get('agentdir_run', {})).map((run) => run.outcome)
    return { ...suite, delivered, outcomes }
  }

  it("lets a member's command through", async () => {
    const begun = latch()
    const { bot, delivered } = await burst(500, begun.open)
    await begun.opened
    // As a message from a socket does, it needs a turn of the event loop.
    await sleep(0)
    await bot.receive({ ...BOB, content: 'agentdir.reminders' })
    assert.ok(bot.sent.some(({ text }) => text === 'There are no reminders.'))
    assert.ok(delivered() < 25, `${delivered()} went first`)
  })

  it('claims only what is being sent, and leaves out one that is cancelled meanwhile', async () => {
    const [third, platform] = [latch(), latch()]
    const { app, outcomes, delivered } = await burst(6, (nth) => {
      return nth === 3 && (third.open(), platform.opened)
    })
    await third.opened
    assert.deepEqual((await outcomes()).sort(), ['done', 'done', 'running'])
    await app.agentdir.tasks.cancelReminder(5)
    platform.open()
    await until(async () => (await app.agentdir.tasks.reminders()).total === 0)
    assert.equal(delivered(), 5)
  })

  it('waits for the cap of a minute unclaimed, leaves room for answers, and outlasts a stop', async () => {
    const first = await burst(10, () => undefined, false, 9)
    // With the answer to the request, that is two thirds of the cap.
    await until(() => first.delivered() >= 5)
    await first.bot.receive({ ...BOB, content: 'agentdir.reminders' })
    assert.equal(first.bot.sent.at(-1)?.text, 'There are no reminders.')
    await first.stop()

    const { app, bot } = await startSuite({ agents, baseDir: first.baseDir })
    await until(async () => (await app.agentdir.tasks.reminders()).total === 0)
    assert.deepEqual([first.delivered(), bot.sent.length], [5, 5])
  })

  it('claims no more tasks than may run at once', async () => {
    const [second, platform] = [latch(), latch()]
    const hold = (nth: number) => (nth === 2 && second.open(), platform.opened)
    const { outcomes } = await burst(6, hold, true)
    await second.opened
    assert.deepEqual(await outcomes(), ['running', 'running'])
  })

  it('finishes the one on its way at a clean stop, and keeps the rest for the next start', async () => {
    const [third, platform] = [latch(), latch()]
    const first = await burst(6, (nth) => nth === 3 && (third.open(), platform.opened))
    await third.opened
    const exit = first.app.parallel('exit', 'SIGTERM')
    platform.open()
    await exit
    assert.deepEqual(await first.outcomes(), ['done', 'done', 'done'])
    await first.stop()

    const { app, bot } = await startSuite({ agents, baseDir: first.baseDir })
    await until(async () => (await app.agentdir.tasks.reminders()).total === 0)
    assert.deepEqual([first.delivered(), bot.sent.length], [3, 3])
  })
})
