import assert from 'node:assert/strict'
import { callTool } from '../../support/model'
import { PNG } from '../../support/suite'
import { latch, until } from '../../support/wait'
import { G1, G3 } from '../hosts'
import { EVENT, GROUP, offering, start, tool } from './support'

for (const host of [G1, G3]) {
  describe(`the ${host.name} double, like every YesImBot`, () => {
    it('names channels in its own way', async () => {
      const { bot, yesimbot } = await start(host)
      const keys = []
      yesimbot.agent.use({ setup: () => ({ init: ({ id }) => keys.push(id) }) })
      for (const place of [{}, GROUP, { channelId: 'topic', guildId: 'club' }]) {
        await bot.receive({ content: 'hello', ...place })
      }
      const expected = {
        G1: ['direct:test:bot:private:alice', 'shared:test:lobby', 'shared:test:topic'],
        G3: ['direct:test:alice:bot', 'guild:test:lobby', 'channel:test:club:topic'],
      }
      assert.deepEqual(keys, expected[host.name])
    })

    it('refuses a group that is assigned to another bot', async () => {
      const { app, bot, model, logs } = await start(host)
      await app.database.createChannel('test', 'lobby', { assignee: 'someone-else' })
      await bot.receive({ content: '<at id="bot"/> hello', ...GROUP })
      assert.equal(model.requests.length, 0)
      assert.match(logs.join('\n'), /route_failed/)
    })

    it('calls later middleware after the turn, and loses its reply', async () => {
      const { app, turn, sent } = await start(host)
      let sentBefore
      app.middleware(() => ((sentBefore = sent()), 'late'))
      await turn()
      assert.deepEqual([sentBefore, sent()], [['Done.'], ['Done.']])
    })

    it('keeps calling a disposed plugin, and never sees a late one', async () => {
      const { yesimbot, dispose, turn, seen } = await start(host, offering(tool('probe')))
      await turn()
      dispose()
      yesimbot.agent.use({ setup: () => assert.fail('set up again') })
      await turn(callTool('probe'))
      assert.match(seen('tool'), /ok$/)
    })

    it('sets a channel up again after an archive, with the same scope and no history', async () => {
      const { app, bot, yesimbot, turn, say, seen } = await start(host)
      const scopes = []
      yesimbot.agent.use({ setup: (scope) => void scopes.push(scope) })
      await app.database.createUser('test', 'alice', { authority: 4 })
      await turn(say('The heron.'))
      await bot.receive({ content: 'yesimbot.session.archive' })
      await turn()
      assert.deepEqual([scopes.length, scopes[0] === scopes[1]], [2, true])
      assert.doesNotMatch(seen(), /heron/)
    })

    it('stores a member’s image, and leaves only its id', async () => {
      const { bot, results } = await start(host)
      await bot.receive({ content: `<img src="data:image/png;base64,${PNG}"/>` })
      const [{ attrs }] = (await until(() => results[0])).messages[0].data.elements
      assert.match(JSON.stringify(attrs), /^{"id":"[\da-f]{32}"}$/)
    })

    it('leaves a channel dead while a setup throws', async () => {
      let stops = 0
      const { bot, model, yesimbot } = await start(host, { stop: () => stops++ })
      yesimbot.agent.use({ setup: () => assert.fail('broken') })
      await bot.receive({ content: 'hello' })
      await bot.receive({ content: 'anyone?' })
      assert.deepEqual([model.requests.length, stops], [0, 2])
    })

    it('answers nothing when a tool takes the name of one of its own', async () => {
      const { bot, model, logs } = await start(host, offering(tool('read')))
      await bot.receive({ content: 'hello' })
      assert.equal(model.requests.length, 0)
      assert.match(logs.join('\n'), /two tools are named "read"/)
    })

    it('matches Will once, and without a session only on G3', async () => {
      const { bot, yesimbot, sent } = await start(host)
      let matched = 0
      const match = () => ++matched > 0
      const setup = () => ({ decide: () => 'trigger' })
      yesimbot.agent.will({ priority: 1, match, matchContext: match, setup })
      await yesimbot.messenger.post(EVENT, { trigger: false })
      await bot.receive({ content: 'chatter', ...GROUP })
      assert.deepEqual([matched, sent()], host === G1 ? [0, []] : [1, ['Done.']])
    })

    it('answers a message that joins the last step only on G1', async () => {
      const { bot, model, results, hold } = await start(host)
      const { asked, release } = hold()
      const first = bot.receive({ content: 'first' })
      await asked
      await bot.receive({ content: 'second' })
      release()
      await first
      await until(() => results.length === 1)
      assert.equal(model.requests.length, host === G1 ? 2 : 1)
    })

    it('never answers a message that arrives during onTurnFinish', async () => {
      const finishing = latch()
      const { bot, turn } = await start(host, { onTurnFinish: () => finishing.opened })
      await turn()
      await bot.receive({ content: 'lost' })
      finishing.open()
      const next = await turn()
      assert.equal(next.messages[0].data.elements.join(''), 'hello')
    })

    it('rejects a post when asked to and busy, and keeps it silent only on G3', async () => {
      const { yesimbot, model, hold, sent } = await start(host)
      const { asked, release } = hold()
      model.script('')
      const posted = yesimbot.messenger.post(EVENT, { delivery: 'silent' })
      await asked
      const refused = yesimbot.messenger.post(EVENT, { ifBusy: 'reject' })
      await assert.rejects(refused, { name: 'AgentBusyError' })
      release()
      await posted
      assert.deepEqual(sent(), host === G1 ? ['Done.'] : [])
    })

    it('resolves a post that could not be delivered, and says so in an event', async () => {
      const { app, bot, yesimbot } = await start(host)
      const events = []
      app.on('yesimbot/event', ({ data }) => void events.push(data))
      bot.failure = new Error('muted')
      await yesimbot.messenger.post(EVENT)
      assert.equal(events[1].eventType, 'delivery.failed')
      assert.equal(events[1].delivery.error.message, 'muted')
    })

    it('reads resources by strict rules', async () => {
      const { yesimbot, turn, seen } = await start(host)
      const resources = {
        '/long': { bytes: Buffer.from('x'.repeat(40_000)) },
        '/charset': { bytes: Buffer.from('x'), mediaType: 'text/plain; charset=utf-8' },
      }
      const reader = { scheme: 'demo', prompt: '', setup: (_, uri) => resources[uri.pathname] }
      yesimbot.resource.use(reader)
      assert.throws(() => yesimbot.resource.use({ ...reader }), /taken/)

      const uris = ['demo://a/long', 'demo://a/charset', 'demo://a/b%20c', 'other://a/b']
      await turn(...uris.map((uri) => callTool('read', { uri })))
      const outputs = seen('tool').split('\n').map(JSON.parse)
      assert.deepEqual(
        outputs.map(({ text, error }) => error ?? text.length),
        [30_000, 'resource_read_failed', 'invalid_resource_uri', 'resource_unavailable'],
      )
    })

    for (const imageInput of [true, false]) {
      it(`sends an artifact, and ${imageInput ? 'shows' : 'does not show'} it to the model`, async () => {
        const { yesimbot, turn, say, seen, sent } = await start(host, {}, { imageInput })
        const scope = { type: 'direct', platform: 'test', selfId: 'bot', userId: 'alice' }
        const { artifacts } = await yesimbot.resource.get({ ...scope, channelId: 'private:alice' })
        const uri = await artifacts.forTool('draw').put(Buffer.from(PNG, 'base64'), {})
        await turn(callTool('read', { uri }), say(`<img src="${uri}"/>`))
        assert.equal(seen('tool').includes(PNG), imageInput)
        assert.deepEqual(sent(), [`<img src="data:image/png;base64,${PNG}"/>`])
      })
    }

    it('resolves only listed models and aliases', async () => {
      const options = { imageInput: true, aliases: { usual: 'main:test' } }
      const { model } = (await start(host, {}, options)).yesimbot
      assert.throws(() => model.resolveChatModel.call(undefined, 'usual'), TypeError)
      assert.deepEqual(model.resolveChatModel('usual').entry.modalities.input, ['text', 'image'])
      assert.throws(() => model.resolveChatModel('main:unlisted'), /main:unlisted/)
    })
  })
}
