import assert from 'node:assert/strict'
import { startApp } from '../../../tests/support/app'
import { startSuite } from '../../../tests/support/suite'
import { HourlyRate } from '../src/features/moderation/rate'
import { Settings } from '../src/kernel/koishi/settings'
import type { Turn } from '../src/kernel/turn/turn'

const acl = (perHour: number, more = '') => ({
  'agent.acl': `moderation { unattended { actions = ["recall", "mute"]  per_hour = ${perHour} } }\n${more}`,
})

describe('moderation', () => {
  it('is off until approved, and asks again for a higher rate or for more people', async () => {
    const { app, edit, operate, use } = await startSuite({
      agents: { gm: acl(5) },
      config: { operators: ['test:alice'] },
    })
    const approved = () => app.agentdir.grants.of('gm').requests.map((it) => it.approved)
    const mute = () => use('moderateGroup', { action: 'mute', member: 'bob' }, { channelId: 'den' })
    assert.match(await mute(), /awaiting the operator's approval/)
    assert.match(
      await operate('agentdir.approve gm'),
      /on the word of: admin\n.*no admin present.*\(mute, recall\): 5 times an hour.* 10 minutes/,
    )
    assert.match(await mute(), /this platform does not let the bot act on members/)
    await edit('gm', acl(6))
    assert.deepEqual(approved(), [true, false])
    await edit('gm', acl(5, 'permissions "group.kick" { who = "everyone" }'))
    assert.deepEqual(approved(), [false, true])
  })

  it('keeps one rate for all who share the database, and after a restart', async () => {
    const { app } = await startApp(() => undefined)
    const start = () => new HourlyRate(new Settings(app))
    const channel = { platform: 'onebot', guildId: '555' }
    const turn = { agent: { name: 'gm' }, channel, now: () => 1e12 } as Turn
    const takes = [start(), start(), start()].flatMap((it) => [it.take(turn, 4), it.take(turn, 4)])
    assert.equal((await Promise.all(takes)).filter(Boolean).length, 4)
    assert.equal(await start().take(turn, 4), false)
  })
})
