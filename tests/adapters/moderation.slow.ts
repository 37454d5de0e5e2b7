import assert from 'node:assert/strict'
import { onEachHost } from '../conformance/on-each-host'
import { takeCleanup } from '../support/cleanup'
import { until } from '../support/wait'
import { startDiscord } from './discord'
import { BOSS, callWith, startGroup } from './moderation-setup'
import { BOB, segment, SENDER, text } from './onebot-server'
import { startQQ } from './qq'

describe('Whom moderation on OneBot acts on', () => {
  let group: Awaited<ReturnType<typeof startGroup>>
  let stop: () => Promise<void>
  before(async () => {
    group = await startGroup().finally(() => (stop = takeCleanup()))
    group.state.members.push(
      { user_id: 10010, nickname: 'Chief', role: 'owner' },
      { user_id: 10011, nickname: 'Q群管家', role: 'member', is_robot: true },
      { user_id: 10012, nickname: 'Keeper', role: 'member' },
      { user_id: 10013, nickname: 'Twin', role: 'member' },
      { user_id: 10014, nickname: 'Other', card: 'ＴＷＩＮ', role: 'member' },
      { user_id: 10015, nickname: '10003', role: 'member' },
      { user_id: 10016, nickname: 'Unranked', role: undefined },
    )
    await group.app.database.createUser('onebot', '10012', { authority: 4 })
  })
  beforeEach(() => void (group.state.moderated.length = group.state.sent.length = 0))
  after(() => stop())

  const refusals = {
    Boss: /is an admin/,
    Chief: /is the group's owner/,
    Q群管家: /is a bot/,
    20002: /is an admin|is a bot/,
    Keeper: /is an operator/,
    twin: /several members .*"Twin" \(id 10013\), "ＴＷＩＮ" \(id 10014\)/,
    Bo: /no member here is "Bo".*"Bob" \(id 10003\)/,
    all: /no member here/,
    10016: /the platform refused/,
  }
  for (const [member, reason] of Object.entries(refusals)) {
    it(`leaves "${member}" alone`, async () => {
      assert.match(await group.ask({ action: 'mute', member }), reason)
      assert.deepEqual(group.state.moderated, [])
    })
  }

  it('takes an id before a nickname that looks like it, and checks the length', async () => {
    const mute = (duration?: unknown) => group.ask({ action: 'mute', member: '10003', duration })
    assert.match(await mute(10), /with its unit/)
    assert.match(await mute('31d'), /30d at most/)
    await mute()
    assert.deepEqual(group.state.moderated, [['ban', 10003, 600]])
  })

  it("recalls the quoted message, but no admin's and none of another group", async () => {
    const { state, ask } = group
    state.posts[51] = { user_id: 10003, group_id: 555 }
    state.posts[52] = { user_id: 10003, group_id: 556 }
    state.posts[53] = { user_id: 10010, group_id: 555 }
    assert.match(await ask({ action: 'recall', message: '52' }), /this chat has no message/)
    assert.match(await ask({ action: 'recall', message: '53' }), /owner/)
    await ask({ action: 'recall' }, BOSS, [segment('reply', { id: '51' })])
    assert.deepEqual(state.moderated, [['recall', 51]])
  })

  it('says that a direct chat has no members', async () => {
    const direct = { message_type: 'private', group_id: undefined }
    const keeper = { user_id: 10012, nickname: 'Keeper' }
    const input = { action: 'mute', member: 'Bob' }
    const result = await callWith(group, input, () => group.say(keeper, [text('mute')], direct))
    assert.match(result, /this is a direct chat/)
  })

  it('kicks once an admin has confirmed, and not on the yes of a member', async () => {
    const result = group.ask({ action: 'kick', member: 'Bob' })
    await group.question()
    await group.say(SENDER, [text('yes')])
    assert.deepEqual(group.state.moderated, [])
    await group.say(BOSS, [text('yes')])
    assert.match(await result, /"Bob" \(id 10003\) was removed/)
    group.state.posts[54] = { user_id: BOB.user_id, group_id: 555 }
    await group.ask({ action: 'recall', message: 54 })
    assert.deepEqual(group.state.moderated, [
      ['kick', BOB.user_id, false],
      ['recall', 54],
    ])
  })
})

onEachHost('moderation', (_, host) => {
  it("is done on an admin's word alone", async () => {
    const { ask, state, ledger } = await startGroup('moderation {}', {}, host)
    assert.match(await ask({ action: 'mute', member: 'Bob' }, SENDER), /no permission/)
    await ledger('turn')
    await ask({ action: 'mute', member: 'Bob' })
    assert.deepEqual(state.moderated, [['ban', 10003, 600]])
  })
})

describe('A trigger on OneBot', () => {
  it('recalls spam and mutes its sender with no model, and spares an admin', async () => {
    const acl = `moderation { unattended { actions = ["mute", "recall"]  per_hour = 9 } }
      scripts "job" { path = "job.js"  allowed_tools = ["group"] }
      triggers "spam" { keywords = ["pills"]  script = "job"  cooldown = "0s" }`
    const job = `async function run({ group }, { member }) {
      await group.recall()
      await group.mute({ member: member.id, duration: '1d' })
    }`
    const { state, say, model, ledger } = await startGroup(acl, { 'job.js': job })
    const spam = (sender, message_id: number) => {
      state.posts[message_id] = { user_id: sender.user_id, group_id: 555 }
      return say(sender, [text('cheap pills')], { message_id })
    }
    await Promise.all([spam(BOSS, 61), spam(BOB, 62)])
    await ledger('turn', 2)
    assert.deepEqual(state.moderated, [
      ['recall', 62],
      ['ban', 10003, 600],
    ])
    assert.deepEqual([model.requests, state.sent], [[], []])
  })
})

describe('Moderation on Discord', () => {
  let discord: Awaited<ReturnType<typeof startDiscord>>
  let stop: () => Promise<void>
  const boss = { author: { id: '10009', username: 'boss' }, member: { roles: ['74'] } }
  const ask = (input: object) => callWith(discord, input, () => discord.say('<@20002> go', boss))
  before(async () => {
    discord = await startDiscord().finally(() => (stop = takeCleanup()))
    await discord.edit('gm', { 'agent.acl': 'moderation {}' })
    discord.guild.members.push(
      { user: boss.author, roles: ['74'] },
      { user: { id: '1', username: 'founder' }, roles: [] },
      { user: { id: '20003', username: 'music', bot: true }, roles: ['72'] },
    )
  })
  beforeEach(() => void (discord.guild.moderated.length = discord.sent.length = 0))
  after(() => stop())

  it('times a member out and back in, and deletes their message', async () => {
    const { id } = discord.written('spam')
    await ask({ action: 'mute', member: '@ally', duration: '28d' })
    await ask({ action: 'unmute', member: '<@10001>' })
    await ask({ action: 'recall', message: id })
    assert.deepEqual(discord.guild.moderated, [
      ['time-out', '10001', 28 * 24 * 60 - 1],
      ['time-out', '10001', null],
      ['delete', id],
    ])
  })

  it('spares the owner, managers and bots, and keeps names out of paths', async () => {
    assert.match(await ask({ action: 'mute', member: 'founder' }), /owner/)
    assert.match(await ask({ action: 'mute', member: 'boss' }), /is an admin/)
    assert.match(await ask({ action: 'mute', member: 'music' }), /is a bot/)
    assert.match(await ask({ action: 'recall', message: '../1' }), /has no message/)
    assert.deepEqual(discord.guild.moderated, [])
  })

  it('tells the chat which right is missing', async () => {
    const { guild, sent } = discord
    guild.aboveBot.push('10001')
    guild.hasMembersIntent = false
    assert.match(await ask({ action: 'mute', member: '10001' }), /lacks the right/)
    assert.match(await ask({ action: 'members' }), /lacks the right/)
    assert.match(await ask({ action: 'members', member: 'al' }), /"Ally" \(id 10001\) member/)
    guild.aboveBot.length = 0
    assert.match(JSON.stringify(sent), /(Timeout Members|禁言成员).*Server Members/)
  })

  it('kicks after a confirmation', async () => {
    const result = ask({ action: 'kick', member: 'al' })
    await until(() => discord.sent.some(({ content }) => content.includes('"Ally"')), 'a question')
    await discord.say('yes', boss)
    await result
    assert.deepEqual(discord.guild.moderated, [['kick', '10001']])
  })
})

describe('Moderation on official QQ', () => {
  it('tells an admin that it cannot be done', async () => {
    const qq = await startQQ()
    await qq.edit('gm', { 'agent.acl': 'moderation {}' })
    const input = { action: 'mute', member: 'Bob' }
    const result = await callWith(qq, input, () => qq.say('m1', { role: 'admin' }))
    assert.match(result, /this platform does not let the bot act on members/)
    assert.match(qq.sent[0].content, /cannot manage members/)
  })
})
