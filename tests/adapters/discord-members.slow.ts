import assert from 'node:assert/strict'
import { type Session } from 'koishi'
import * as ownHost from 'koishi-plugin-agentdir-host'
import * as studio from 'koishi-plugin-agentdir-studio'
import { takeCleanup } from '../support/cleanup'
import { textsOf } from '../support/model'
import { PNG } from '../support/suite'
import { until } from '../support/wait'
import { BOT, startDiscord } from './discord'
import { type Discord, memberOf, replyTo, TYPED } from './discord-members-setup'
import { imagesOf } from './server'

const forwardOf = (message: object) => ({
  message_reference: { type: 1, channel_id: '666', message_id: '1' },
  message_snapshots: [{ message }],
})

describe('What members send on Discord', () => {
  let discord: Discord
  let stop: () => Promise<void>
  before(async () => {
    discord = await startDiscord().finally(() => (stop = takeCleanup()))
  })
  after(() => stop())

  const { read, hear, edited } = memberOf(() => discord)

  // With no turn, which would fetch the sticker's picture from Discord itself.
  it('names a sticker, and keeps its picture', async () => {
    const sticker_items = [{ id: '4', name: 'Wave', format_type: 1 }]
    const { content } = await edited(discord.written('', { sticker_items }))
    assert.match(content, /^<sticker id="4" name="Wave"\/><img src="\S+\/stickers\/4\.webp/)
  })

  it('has the text of polls, embeds, link previews and notices', async () => {
    const answers = [{ poll_media: { text: 'Tea', emoji: { name: '🍵' } } }]
    const text = await read('<@20002> https://example.com/a', {
      poll: { question: { text: 'Drink?' }, answers },
      embeds: [
        { title: 'Score', description: '1 < 2', fields: [{ name: 'Al', value: '<b>' }] },
        { url: 'https://example.com/a', title: 'A page' },
      ],
      components: [{ type: 17, components: [{ type: 10, content: 'Laid out' }] }],
    })
    assert.match(
      text,
      /\[poll] Drink\?\n> - 🍵 Tea\n.*Laid out\n.*Score\n> 1 < 2\n> Al: <b>.*A page/,
    )
    assert.match((await hear('', { type: 7 })).content, /joined the server/)
  })

  it('has a forward from a channel that the bot cannot read, where a mention calls nobody', async () => {
    const url = `${discord.server.http}/image.png`
    const attachments = [{ url, content_type: 'image/png', width: 1, height: 1 }]
    const forward = forwardOf({ content: `<@20002> ${TYPED}`, mentions: [BOT], attachments })
    const { model, say, written } = discord
    model.reset()
    await say('', forward)
    assert.equal(model.requests.length, 0)

    const text = await read('<@20002> true?', replyTo(written('', forward)))
    assert.ok(text.includes(`[forwarded] @Bot ${TYPED}`), text)
    assert.ok(imagesOf(model.requests[0]).includes(PNG))
    assert.match((await edited(written('', forward))).content, /forwarded/)
  })

  it('has a text file’s content, and names other attachments', async () => {
    const file = (filename: string, content_type: string, more = {}) => {
      return { url: `${discord.server.http}/${filename}`, filename, content_type, ...more }
    }
    const attachments = [
      file('notes.txt', 'text/plain'),
      file('map.zip', 'application/zip'),
      file('clip.mp4', 'video/mp4', { width: 1, height: 1 }),
    ]
    const text = await read('<@20002> see', { attachments })
    assert.match(text, /<file [^>]*name="map.zip"[^>]*><video [^]*buy rope/)
  })

  it('comes with the server’s name, and with who is an admin', async () => {
    const withRole = (id: string) => ({ member: { roles: [id] } })
    for (const admin of [
      withRole('73'),
      withRole('74'),
      { author: { id: '1', username: 'own' } },
    ]) {
      assert.match(await read('<@20002> hi', admin), /admin="yes"/)
    }
    assert.doesNotMatch(await read('<@20002> hi'), /admin=/)
    assert.match(textsOf(discord.model.requests[0], 'user').join(), /group="Den"/)
  })

  it('is no direct message when a webhook posts it in a server', async () => {
    const post = { webhook_id: '8', author: { id: '8', username: 'News' }, member: undefined }
    const { isDirect, content } = await hear('', { ...post, embeds: [{ title: 'Rain' }] })
    assert.deepEqual([isDirect, content], [false, '\n[embed] Rain'])
  })

  it('arrives though the message that it answers is gone, or was left out', async () => {
    const gone = { ...replyTo({ id: '1' }), referenced_message: null }
    assert.match(await read('<@20002> one', gone), /reply_to="1"[^]*one/)
    assert.match(await read('<@20002> two', { ...gone, referenced_message: undefined }), /two/)
    const leftOut = { ...replyTo(discord.written('a<b>')), referenced_message: undefined }
    assert.match(await read('<@20002> three', leftOut), /quoting="a<b>"/)
  })

  it('calls the bot by its own role, and by no other', async () => {
    const { model, say, sent, server } = discord
    assert.match(await read('<@&71> hello', { mention_roles: ['71'] }), /<at id="20002".*hello/)
    model.reset()
    await say('<@&72> <@&73> hello', { mention_roles: ['72', '73'] })
    assert.equal(model.requests.length, 0)
    await say('<@&71> agentdir.reminders', { mention_roles: ['71'] })
    assert.equal(sent.at(-1).content, 'There are no reminders.')
    assert.equal(server.routes.filter((it) => it === 'GET /guilds/9/roles').length, 1)
  })

  it('waits out a rate limit, and sends each part of a reply or an answer once', async () => {
    const { model, say, sent, state } = discord
    sent.length = 0
    state.limits = [0, 0.02, 0.02, 0, 0, 0.02]
    model.script('one<message/>two<message/>three')
    await say('<@20002> count')
    await say('agentdir.reminders')
    assert.deepEqual(
      sent.map(({ content }) => content),
      ['one', 'two', 'three', 'There are no reminders.'],
    )
    assert.deepEqual(state.limits, [])
  })

  it('gives up on a limit that is long, or that keeps coming back', async () => {
    const { messenger, target, state } = discord
    for (const limits of [[61], Array(6).fill(0.001)]) {
      state.limits = limits
      assert.match((await messenger.send(target('555'), 'hi')).error, /429/)
      assert.deepEqual(state.limits, [])
    }
  })
})

describe('Discord’s adapter', () => {
  it('is left as it was when the host is unloaded', async () => {
    const { app, say, state } = await startDiscord()
    app.registry.delete(ownHost)
    const session = (await say('<b>x</b>')) as Session
    assert.equal(session.elements[0].type, 'b')
    state.limits = [0.001]
    await assert.rejects(session.bot.sendMessage('555', 'hi'))
  })
})

describe('Slash commands on Discord', () => {
  let discord: Discord
  let stop: () => Promise<void>
  before(async () => {
    discord = await startDiscord({ slash: true }).finally(() => (stop = takeCleanup()))
    const { app, state } = discord
    app.plugin(studio)
    app.command('echo [first] [...rest]').action(({ args, session }) => {
      return `${session.author.nick} ${args.map(String).join(',')}`
    })
    await until(() => app.$commander.get('studio.skin'))
    await app.$commander
      .updateCommands(app.bots.find((it) => it.platform === 'discord'))
      .catch(() => {})
    assert.deepEqual(state.faults, [])
  })
  after(() => stop())

  it('finds in a thread the agent of its channel', async () => {
    const { app, use, fork, state } = await startDiscord({ slash: true })
    fork.update({ bindings: [{ agent: 'gm', channelId: '555' }] })
    await until(() => app.get('agentdir') && state.commands.length > 0)
    const answer = await use('agentdir reminders list', {}, { channel_id: '556' })
    assert.equal(answer, 'There are no reminders.')
  })

  it('knows the member’s name, and keeps each argument in its place', async () => {
    assert.equal(await discord.use('echo', { rest: 'a b' }), 'Ally undefined,a,b')
  })
})
