import assert from 'node:assert/strict'
import fc from 'fast-check'
import { h, type Session } from 'koishi'
import * as ownHost from 'koishi-plugin-agentdir-host'
import * as studio from 'koishi-plugin-agentdir-studio'
import { takeCleanup } from '../support/cleanup'
import { textsOf } from '../support/model'
import { PNG } from '../support/suite'
import { until } from '../support/wait'
import { BOT, startDiscord } from './discord'
import { imagesOf } from './server'

const TYPED = 'is if (a<b && c>d) right? see <https://example.com/a>'
const ADMINISTRATOR = { permissions: '8' }

type Discord = Awaited<ReturnType<typeof startDiscord>>

const replyTo = (quoted) => ({
  type: 19,
  message_reference: { type: 0, channel_id: '555', message_id: quoted.id },
  referenced_message: quoted,
})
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

  /** What the model reads of the message that it answers. */
  async function read(content: string, more = {}) {
    const { model, say } = discord
    model.reset()
    model.script('Seen.')
    await say(content, more)
    return textsOf(model.requests[0], 'user').join('\n').split('[message id=').at(-1)
  }
  const hear = (content: string, more = {}) => discord.say(content, more) as Promise<Session>

  async function edited(message: object) {
    const edit = new Promise<Session>((resolve) => discord.app.once('message-updated', resolve))
    discord.dispatch('MESSAGE_UPDATE', { ...message, edited_timestamp: new Date().toISOString() })
    return edit
  }

  it('reaches the model as typed, in a message and in a quote', async () => {
    const text = await read(`<@20002> ${TYPED}`, replyTo(discord.written('a <b>b</b> &lt; c')))
    assert.ok(text.includes(TYPED), text)
    assert.match(text, /quoted_sender="al" quoting="a <b>b<\/b> &lt; c"/)
  })

  it('stays text, whatever is typed, quoted or edited', async () => {
    const pieces = [
      ...['<', '>', '/>', '</', '&', '&lt;', '&#60;', '"', '=', ':', '\\', '`', '{x}', '字', '😀'],
      ...[' ', '\n', ' \n ', 'a', '<b>', '</b>', '<!--', '-->', '<@', '<#', '<:', '<a:', '<@al>'],
      ...['@everyone', '<at id="20002"/>', '<img src="x"/>', '<quote id="1"/>', '<t:1:R>'],
    ]
    const typed = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 14 })
    const holds = async (text: string, quoted: string) => {
      const { elements, quote } = await hear(text, replyTo(discord.written(quoted)))
      const edit = await edited(discord.written(text))
      assert.deepEqual(
        [elements, quote.elements, edit.elements],
        [[h.text(text)], [h.text(quoted)], [h.text(text)]],
      )
    }
    await fc.assert(fc.asyncProperty(typed, typed, holds), { seed: 1, numRuns: 60 })
  })

  it('names members, roles, channels, and emoji, but not in code', async () => {
    const mentions = [{ id: '7', username: 'bo', member: { nick: 'Bobby' } }]
    const typed = '<@20002> <@7> <@&73> <#555> <:yes:1> or <a:no:2> @here `<@7>` \\<#555>'
    const text = await read(typed, { mentions, mention_everyone: true })
    for (const name of ['Bobby', 'Admins', 'general', 'yes', 'no']) {
      assert.ok(text.includes(`name="${name}"`), `${name} in ${text}`)
    }
    assert.match(text, / or .*<at type="here"\/> `<@7>` \\<#555>/)
  })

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
  it('passes a message on when the roles cannot be had, and asks again for the next', async () => {
    const { say, state, model } = await startDiscord()
    model.script('One.', 'Two.')
    state.rolesAreDown = true
    await say('<@20002> ask <@&73>')
    state.rolesAreDown = false
    await say('<@&71> hello')
    assert.equal(model.requests.length, 2)
  })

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

  it('has a subcommand in the place of each command that Discord makes a group of', async () => {
    const { app, use, say, sent } = discord
    const twins = {
      agentdir: 'about',
      'agentdir.document': 'show',
      'agentdir.memory': 'list',
      'agentdir.reminders': 'list',
      'agentdir.requests': 'list',
      'agentdir.schedule': 'list',
      'chat-history': 'show',
      studio: 'guide',
      'studio.mark': 'part',
      'studio.skin': 'view',
    }
    const groups = app.$commander._commandList.filter(({ children }) => children.length > 0)
    assert.deepEqual(groups.map(({ name }) => name).sort(), Object.keys(twins))
    for (const [name, twin] of Object.entries(twins)) {
      const words = name.replace('.', ' ')
      await assert.rejects(use(words), /is a group/)
      await say(name, { member: { nick: 'Ally', roles: ['73'] } })
      const typed = sent.at(-1).content
      assert.equal(await use(`${words} ${twin}`, {}, ADMINISTRATOR), typed)
    }
  })

  it('lets an administrator, and no other member, pause the agent', async () => {
    const { use, say, model } = discord
    assert.equal(await use('agentdir pause'), 'Low authority.')
    await use('agentdir pause', {}, ADMINISTRATOR)
    await say('<@20002> hello')
    assert.equal(model.requests.length, 0)
    await use('agentdir resume', {}, { permissions: '32' })
    model.script('Hello.')
    await say('<@20002> hello')
    assert.equal(model.requests.length, 1)
  })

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
