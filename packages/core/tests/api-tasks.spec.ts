import assert from 'node:assert/strict'
import { afterTest } from '../../../tests/support/cleanup'
import { setClock } from '../../../tests/support/clock'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { latch, until } from '../../../tests/support/wait'

const GROUP = { channelId: 'group' }
const OPERATOR = { id: 'console:1', name: 'root', authority: 5, isAdmin: true }

async function start(blocks) {
  const files = scriptAgent("const run = () => 'ran'", ['state'], 'command = "job"')
  const acl = `${files['agent.acl']}\nagent { timezone = "Asia/Shanghai" }\n${blocks}`
  const suite = await startSuite({
    agents: { gm: { ...files, 'agent.acl': acl, 'prompts/recap.md': 'Recap.' } },
    config: { bindings: [{ agent: 'gm', ...GROUP }] },
  })
  const topics = new Set()
  suite.app.on('agentdir/changed', (topic) => void topics.add(topic))
  const texts = () => suite.bot.sent.map(({ text }) => text)
  return { ...suite, tasks: suite.app.agentdir.tasks, topics, texts }
}

describe('ctx.agentdir.tasks', () => {
  it('settles a confirmation once, tells the chat, and names the operator', async () => {
    const { tasks, ask, ledger, topics } = await start('permissions "job" { confirm = true }')
    for (const [approved, told, result] of [
      [true, 'approved', 'ran'],
      [false, 'declined', 'job was not permitted.'],
    ]) {
      const asked = ask('job', GROUP)
      const { id, code, text } = await until(() => tasks.confirmations()[0])
      assert.match(text, /^\S+ wants to call job/)
      await assert.rejects(tasks.settle(id, 'false', OPERATOR), { code: 'bad-argument' })
      const first = tasks.settle(id, approved, OPERATOR)
      await assert.rejects(tasks.settle(id, !approved, OPERATOR), { code: 'no-confirmation' })
      await first
      assert.deepEqual((await asked).slice(1), [`The operator has ${told} job (${code}).`, result])
    }
    assert.deepEqual(
      (await ledger('turn', 2)).map(({ calls }) => calls[0].approval),
      ['approved', 'declined'].map((outcome) => ({ outcome, by: OPERATOR })),
    )
    assert.ok(topics.has('confirmations') && topics.has('turns'))
  })

  it('runs a schedule without waiting for it, stops its turn, and pauses it', async () => {
    setClock('2026-03-04T02:00:00Z')
    const { tasks, model, operate } = await start(
      'schedules "recap" { cron = "0 9 * * *"  prompt = "prompts/recap.md" }',
    )
    const [{ next, targets }] = (await tasks.schedules()).items
    assert.equal(next, Date.parse('2026-03-05T01:00:00Z'))
    const ref = { agent: 'gm', name: 'recap', target: targets[0].key }
    const { open, opened } = latch()
    afterTest(open)
    model.script(() => opened.then(() => 'Too late.'))

    await tasks.runSchedule(ref)
    await until(() => model.requests.length === 1)
    await assert.rejects(tasks.runSchedule(ref), { code: 'busy' })
    const [{ id, origin }] = tasks.turns()
    assert.equal(origin, 'schedule')
    tasks.stop(id)
    await until(async () => (await tasks.runs()).items[0].outcome === 'interrupted')
    assert.throws(() => tasks.stop(id), { code: 'no-turn' })

    await tasks.setSchedulePaused(ref, true)
    assert.match(await operate('agentdir.schedule', GROUP), /paused here/)
    await operate('agentdir.pause', GROUP)
    await assert.rejects(tasks.runSchedule(ref), { code: 'paused' })
    await assert.rejects(tasks.runSchedule({ ...ref, target: 'x' }), { code: 'no-schedule' })
    await assert.rejects(tasks.runs({ limit: -1 }), { code: 'bad-page' })
    assert.deepEqual(await tasks.runs({ agent: 'other' }), { items: [], total: 0 })
  })

  it('runs, pauses, resumes and cancels reminders', async () => {
    setClock('2026-03-04T02:00:00Z')
    const { tasks, use, texts, topics, operate } = await start('reminders {}')
    await use('reminder', { when: '11:00', text: 'water', repeat: 'daily' }, GROUP)
    await use('reminder', { when: '12:00', text: 'lunch' }, GROUP)
    const [daily, single] = (await tasks.reminders()).items
    const sent = (word) => texts().filter((text) => text.includes(`⏰ ${word}`)).length

    await tasks.runReminder(single.id)
    await until(async () => (await tasks.runs()).items[0]?.outcome === 'done')
    assert.equal(sent('lunch'), 1)
    await tasks.setReminderPaused(daily.id, true)
    assert.match(await operate('agentdir.reminders', GROUP), /paused by the operator, daily/)

    setClock('2026-03-04T04:00:00Z')
    await until(async () => (await tasks.reminders()).total === 1)
    assert.deepEqual([sent('water'), sent('lunch')], [0, 2])
    await tasks.setReminderPaused(daily.id, false)
    const [resumed] = (await tasks.reminders()).items
    assert.deepEqual([resumed.paused, resumed.dueAt], [false, Date.parse('2026-03-05T03:00:00Z')])

    await assert.rejects(tasks.cancelReminder({ $gt: 0 }), { code: 'bad-argument' })
    await tasks.cancelReminder(daily.id)
    await assert.rejects(tasks.runReminder(daily.id), { code: 'no-reminder' })
    assert.ok(topics.has('reminders') && topics.has('schedules'))
  })
})
