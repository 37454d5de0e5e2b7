import assert from 'node:assert/strict'
import { HOSTS } from '../conformance/hosts'
import { until } from '../support/wait'
import { startDiscord } from './discord'
import { BOSS, startGroup } from './moderation-setup'
import { AT_BOT, BOB, segment, SENDER, startOneBot, text } from './onebot-server'
import { startQQ } from './qq'

const TRIGGERS = {
  'agent.acl': `triggers "ip" { keywords = ["地址"]  reply = "@everyone 25565"  cooldown = "0s" }
    triggers "lag" { pattern = 'lag+'  prompt = "lag.md" }`,
  'lag.md': 'Give advice.',
}

describe('a trigger', () => {
  it('answers on OneBot, to a message’s own words', async () => {
    const { state, say, edit, model } = await startOneBot()
    await edit('gm', TRIGGERS)
    state.messages[7] = [text('地址')]
    await say([segment('reply', { id: '7' }), text('同问')])
    assert.deepEqual(state.sent, [])
    await say([AT_BOT, text(' 服务器地址是多少')])
    assert.deepEqual(state.sent, [[text('@everyone 25565')]])
    assert.equal(model.requests.length, 0)
  })

  it('recalls and mutes two spammers at once, and spares an admin', async () => {
    const acl = `moderation { unattended { actions = ["mute", "recall"]  per_hour = 10 } }
      scripts "catch" { path = "catch.js"  allowed_tools = ["group.mute", "group.recall"] }
      triggers "spam" { keywords = ["代练"]  script = "catch" }`
    const script = `async function run(ctx, { member, messageId }) {
      if (member.isAdmin) return
      await ctx.tool('group.recall', { message: messageId })
      await ctx.tool('group.mute', { member: member.id, duration: '5m' })
      return ''
    }`
    const { app, state, say, model } = await startGroup(acl, { 'catch.js': script })
    await app.database.createUser('onebot', '1', { authority: 4 })
    await say({ user_id: 1, nickname: 'Op' }, [AT_BOT, text(' agentdir.approve gm')])
    await Promise.all(
      [SENDER, BOB, BOSS].map((sender, index) => {
        const message_id = 900 + index
        state.posts[message_id] = { user_id: sender.user_id, group_id: 555 }
        return say(sender, [text('低价代练')], { message_id })
      }),
    )
    await until(() => state.moderated.length === 4, 'two recalls and two mutes')
    assert.deepEqual(state.moderated.map((it) => it.join(' ')).sort(), [
      'ban 10001 300',
      'ban 10003 300',
      'recall 900',
      'recall 901',
    ])
    assert.equal(model.requests.length, 0)
  })

  it('catches spam that is typed as a command, and leaves the answer to the command', async () => {
    const acl = `moderation { unattended { actions = ["recall"]  per_hour = 10 } }
      scripts "catch" { path = "catch.js"  allowed_tools = ["group"] }
      scripts "roll" { path = "roll.js"  allowed_tools = ["state"]  command = "roll" }
      triggers "spam" { keywords = ["代练"]  script = "catch"  cooldown = "0s" }`
    const { app, state, say, said } = await startGroup(acl, {
      'catch.js': 'const run = (ctx) => ctx.group.recall().then(() => "Caught.")',
      'roll.js': 'const run = () => "Four."',
    })
    app.command('ping [words:text]').action(() => 'Pong.')
    for (const [index, command] of ['ping', 'roll', '/nothing'].entries()) {
      const message_id = 900 + index
      state.posts[message_id] = { user_id: BOB.user_id, group_id: 555 }
      await say(BOB, [AT_BOT, text(` ${command} 低价代练`)], { message_id })
      await until(() => state.moderated[index], `the recall of "${command}"`)
    }
    await until(() => said().includes('Caught.'))
    assert.deepEqual(said(), ['Pong.', 'Four.', 'Caught.'])
  })

  it('answers on Discord, pings nobody, and passes over a bot', async () => {
    const { sent, say, edit } = await startDiscord()
    await edit('gm', TRIGGERS)
    await say('地址', { author: { id: '77', username: 'echo', bot: true } })
    assert.deepEqual(sent, [])
    await say('地址?')
    assert.deepEqual(
      sent.map(({ content, allowed_mentions }) => [content, allowed_mentions.parse]),
      [['\\@everyone 25565', []]],
    )
  })

  for (const host of HOSTS) {
    it(`replies to the message, as official QQ demands, on ${host.name}`, async () => {
      const { sent, refused, say, edit, model } = await startQQ({ host })
      await edit('gm', TRIGGERS)
      model.script('Restart.')
      await say('m1', { content: ' 地址' })
      await say('m2', { content: ' laggg' })
      await until(() => sent.length + refused.length === 2)
      assert.deepEqual(
        sent.map(({ msg_id }) => msg_id),
        ['m1', 'm2'],
      )
      assert.equal(model.requests.length, 1)
    })
  }
})
