import assert from 'node:assert/strict'
import { setImmediate } from 'node:timers/promises'
import { Channel, User } from 'koishi'
import * as own from 'koishi-plugin-agentdir-host'
import * as g1 from './hosts/g1'
import * as g3 from './hosts/g3'
import { GROUP, MENTION, onEachHost } from './on-each-host'
import { latch, until } from '../support/wait'

const NOTICE = 'I was restarted before I could answer. Please ask again.'
const HOST_PLUGINS = { own, G1: g1, G3: g3 }
const BOT = { event: { user: { id: 'other-bot', isBot: true } } }

onEachHost('the notice of a reload', (startSuite, host) => {
  async function start() {
    const suite = await startSuite({ agents: { gm: {} } })
    const { app, ask, bot, model } = suite
    const [hostFork] = app.registry.get(HOST_PLUGINS[host.generation]).children
    const forks = { core: suite.fork, host: hostFork }
    const reload = (plugin) => void forks[plugin].update(forks[plugin].config, true)
    model.otherwise('Hello.')

    /** Says something, and gives all that was sent until its turn had ended. */
    async function say(from = {}) {
      const before = bot.sent.length
      await ask(`${MENTION} Hi`, from)
      await until(() => app.get('agentdir')?.tasks.turns().length === 0)
      await setImmediate()
      return bot.sent.slice(before).map(({ text }) => text)
    }

    /** Has the model think for good, so that only `meanwhile` can end the turn. */
    async function whileThinking(ask, meanwhile) {
      const thinking = latch()
      const { length } = model.requests
      model.script(() => thinking.opened.then(() => 'Too late.'))
      const asked = ask()
      await until(() => model.requests.length > length)
      await meanwhile()
      thinking.open()
      return asked
    }
    return { ...suite, reload, say, whileThinking }
  }

  it('goes to a member whose turn the host cut off, but not to a bot', async () => {
    const { say, whileThinking, reload } = await start()
    const reloadHost = () => reload('host')
    assert.deepEqual(await whileThinking(() => say(), reloadHost), [NOTICE])
    assert.deepEqual(await whileThinking(() => say(BOT), reloadHost), [])
  })

  it('does not follow an answer that the host gave without core', async () => {
    const { app, say, reload } = await start()
    app.on('attach-user', () => reload('core'))
    assert.deepEqual(await say(), [host.generation === 'own' ? NOTICE : 'Hello.'])
  })

  it('does not follow an answer that was being sent', async () => {
    const { app, say, reload } = await start()
    app.once('before-send', () => reload('host'))
    assert.deepEqual(await say(), ['Hello.'])
  })

  it("does not follow another plugin's answer", async () => {
    const { app, say, reload } = await start()
    app.on('attach', () => reload('host'))
    app.middleware(async (session) => void (await session.send('Mine.')))
    // This puts the host's middleware behind that one.
    reload('host')
    await app.lifecycle.flush()
    assert.deepEqual(await say(), ['Mine.'])
  })

  it('does not go to a bot, or to whom Koishi ignores', async () => {
    const { app, say, reload } = await start()
    await app.database.createUser('test', 'troll', { flag: User.Flag.ignore })
    await app.database.createChannel('test', 'group', { flag: Channel.Flag.ignore })
    app.on('before-attach', () => reload('host'))
    assert.deepEqual(await say(), [NOTICE])
    for (const from of [BOT, { userId: 'troll' }, GROUP]) assert.deepEqual(await say(from), [])
  })

  it('does not go to a channel that was paused meanwhile', async () => {
    const { app, say, whileThinking, reload, operate } = await start()
    async function pauseBetweenReloads() {
      reload('core')
      await until(() => app.get('agentdir'))
      await operate('agentdir.pause', GROUP)
      reload('host')
    }
    const sent = await whileThinking(() => say(GROUP), pauseBetweenReloads)
    assert.match(sent[0], /paused/)
    assert.ok(!sent.includes(NOTICE))
  })

  it('is not attempted when the app stops', async () => {
    const { ask, bot, logs, stop, whileThinking } = await start()
    await whileThinking(() => void ask('Hi'), stop)
    await setImmediate()
    assert.deepEqual(bot.sent, [])
    assert.doesNotMatch(logs.join('\n'), /onTurnFinish/)
  })
})
