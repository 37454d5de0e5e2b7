import assert from 'node:assert/strict'
import { TestBot } from '../support/bot'
import { afterTest } from '../support/cleanup'
import { scriptAgent } from '../support/suite'
import { until } from '../support/wait'
import { GROUP, onEachHost } from './on-each-host'

const door = scriptAgent('const run = () => ({ approve: true })')
door['agent.acl'] += '\nevents "join-request" { script = "job" }'

onEachHost('join requests', (start, host) => {
  it('are left to people if the host cannot ask a model, and the limit is named', async () => {
    // A host that can ask takes its own model for an unknown one.
    const acl = 'agent { model = "unknown" }\nevents "join-request" { prompt = "a.md" }'
    const files = { 'agent.acl': acl, 'a.md': 'Be kind.' }
    const { bot, model, ledger } = await start({
      agents: { door: files },
      config: { trusted: ['door'] },
    })
    const answered: boolean[] = []
    bot.handleGuildMemberRequest = async (_, approve) => void answered.push(approve)
    model.script('APPROVE')
    const { channelId } = GROUP
    const session = bot.session({ type: 'guild-member-request', user: { id: 'amy', name: 'Amy' } })
    bot.dispatch(Object.assign(session, { channelId, guildId: channelId, messageId: 'flag' }))
    const [{ error }] = await ledger('turn')
    if (host.name === 'agentdir-host') return assert.deepEqual(answered, [true])
    assert.deepEqual(answered, [])
    assert.match(error, /no-screening/)
  })

  it('are answered once approved, once for two bots, and not while muted', async () => {
    const { app, operate, ledger } = await start({ agents: { door } })
    const twin = app.plugin(TestBot, { selfId: 'twin' })
    afterTest(() => twin.dispose())
    await until(() => app.bots.length === 2)
    const answered: string[] = []
    for (const bot of app.bots) {
      bot.handleGuildMemberRequest = async (flag) => void answered.push(flag.split('/')[0])
    }
    async function askToJoin(userId: string) {
      for (const bot of app.bots) {
        const session = bot.session({
          type: 'guild-member-request',
          user: { id: userId, name: userId },
        })
        const { channelId } = GROUP
        const messageId = `${userId}/${bot.selfId}`
        bot.dispatch(Object.assign(session, { channelId, guildId: channelId, messageId }))
      }
      await until(
        async () => (await app.database.get('agentdir_applicant', { memberId: userId }))[0],
      )
    }

    await askToJoin('early')
    assert.match((await ledger('turn'))[0].error, /awaiting the operator's approval/)
    assert.match(await operate('agentdir.approve door'), /up to 30 an hour/)
    await operate('agentdir.mute 1h', GROUP)
    await askToJoin('muted')
    await operate('agentdir.resume', GROUP)
    await askToJoin('amy')
    await askToJoin('bob')
    assert.equal((await ledger('turn', 3)).length, 3)
    assert.deepEqual(answered.sort(), ['amy', 'bob'])
  })
})
