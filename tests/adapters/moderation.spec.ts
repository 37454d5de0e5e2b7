import assert from 'node:assert/strict'
import { takeCleanup } from '../support/cleanup'
import { toolsOf } from '../support/model'
import { BOSS, startGroup } from './moderation-setup'
import { BOB, segment, SENDER, text } from './onebot-server'

describe('Moderation on OneBot', () => {
  let group: Awaited<ReturnType<typeof startGroup>>
  let stop: () => Promise<void>
  before(async () => {
    const acl = 'agent { eval = false }\nmoderation {}\npermissions "*" { who = ["everyone"] }'
    group = await startGroup(acl).finally(() => (stop = takeCleanup()))
  })
  beforeEach(() => void (group.state.moderated.length = group.state.sent.length = 0))
  after(() => stop())

  it("mutes on an admin's word, and not on a member's, whatever a wildcard rule says", async () => {
    const input = { action: 'mute', member: '@bob', duration: '1小时', message: '' }
    assert.match(await group.ask(input, SENDER), /no permission for "group.mute"/)
    assert.equal(await group.ask(input), 'Done: "Bob" (id 10003) is muted for 1h.')
    await group.ask({ action: 'unmute', member: '<at id="10003" name="Bob"/>' })
    assert.deepEqual(group.state.moderated, [
      ['ban', 10003, 3600],
      ['ban', 10003, 0],
    ])
    assert.deepEqual(Object.keys(toolsOf(group.model.requests[0])).sort(), [
      'moderateGroup',
      'read',
    ])
  })

  it('names the person before a kick, and spares one who has become an admin since', async () => {
    const result = group.ask({ action: 'kick', member: 10003 })
    assert.match(await group.question(), /"Bob"[^]*"10003"/)
    const bob = group.state.members.find(({ user_id }) => user_id === BOB.user_id)
    bob.role = 'admin'
    await group.say(BOSS, [text('yes')])
    assert.match(await result.finally(() => (bob.role = 'member')), /is an admin/)
    assert.deepEqual(group.state.moderated, [])
  })

  it('tells the chat that the bot is no admin, where NapCat would report success', async () => {
    const bot = group.state.members.find(({ user_id }) => user_id === 20002)
    bot.role = 'member'
    const result = await group
      .ask({ action: 'kick', member: 'Bob' })
      .finally(() => (bot.role = 'admin'))
    assert.match(result, /nothing was done: the bot lacks the right/)
    assert.match(group.said()[0], /not an admin of this group|我不是本群的管理员/)
  })

  it("takes back the bot's message that an admin quotes, without the model", async () => {
    const { state, say, model } = group
    model.reset()
    state.posts[41] = { user_id: 20002, group_id: 555 }
    state.posts[42] = { user_id: 10003, group_id: 555 }
    const recall = (id: string) => [
      segment('reply', { id }),
      segment('at', { qq: '20002' }),
      text(' agentdir.recall'),
    ]
    await say(SENDER, recall('41'))
    await say(BOSS, recall('42'))
    assert.deepEqual(state.moderated, [])
    await say(BOSS, recall('41'))
    assert.deepEqual([state.moderated, model.requests], [[['recall', 41]], []])
  })
})
