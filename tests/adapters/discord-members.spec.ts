import assert from 'node:assert/strict'
import fc from 'fast-check'
import { h } from 'koishi'
import * as studio from 'koishi-plugin-agentdir-studio'
import { takeCleanup } from '../support/cleanup'
import { until } from '../support/wait'
import { startDiscord } from './discord'
import { type Discord, memberOf, replyTo, TYPED } from './discord-members-setup'

const ADMINISTRATOR = { permissions: '8' }

describe('What members send on Discord', () => {
  let discord: Discord
  let stop: () => Promise<void>
  before(async () => {
    discord = await startDiscord().finally(() => (stop = takeCleanup()))
  })
  after(() => stop())

  const { read, hear, edited } = memberOf(() => discord)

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
})
