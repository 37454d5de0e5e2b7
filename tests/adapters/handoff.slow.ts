import assert from 'node:assert/strict'
import { callTool, textsOf } from '../support/model'
import { until } from '../support/wait'
import { startDiscord } from './discord'
import { startQQ } from './qq'

async function callPerson({ model, edit }, say: () => Promise<unknown>) {
  await edit('gm', { 'agent.acl': 'handoff {}' })
  model.script(callTool('callPerson', { question: 'Can @everyone pay <@10001> back?' }), 'Fine.')
  await say()
  return textsOf(await until(() => model.requests[1], 'the result'), 'tool').at(-1)
}

describe('Hand-off', () => {
  it('pings the admins on Discord, and nobody whom the question names', async () => {
    const discord = await startDiscord()
    discord.guild.members.push({ user: { id: '10009', username: 'boss' }, roles: ['74'] })
    assert.match(await callPerson(discord, () => discord.say('<@20002> a person!')), /^1 admin/)
    const [{ content, allowed_mentions }] = discord.sent
    assert.match(content, /^<@10009> .*pay/)
    assert.deepEqual([allowed_mentions.parse, allowed_mentions.users], [[], ['10009']])
  })

  it('says on official QQ that nobody was told, if no operator can be written to', async () => {
    const qq = await startQQ()
    await qq.app.database.createUser('qq', 'KEEPER', { authority: 4 })
    const result = await callPerson(qq, () => qq.say('m1'))
    assert.match(result, /nobody was told/)
    assert.deepEqual(
      qq.refused.map(({ route }) => route),
      ['POST /v2/users/KEEPER/messages'],
    )
  })
})
