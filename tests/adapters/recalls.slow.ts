import assert from 'node:assert/strict'
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '../support/files'
import { callTool, textsOf } from '../support/model'
import { startSuite } from '../support/suite'
import { latch, until } from '../support/wait'
import { startDiscord } from './discord'
import { AT_BOT, BOB, segment, text } from './onebot-server'
import { startQQ } from './qq'
import { holdAnswer, lastRequest, startGroup, untilGone } from './recalls-setup'
import { reloadHost, storedText } from './stored'

const CHANNELS = 'data/agentdir-host/channels'

describe('a recalled message', () => {
  it('takes along its bundle, and what the model has read of that', async () => {
    const { app, say, recall, state, model, baseDir, ledger } = await startGroup()
    state.bundles.b = [[BOB, [text('my secret')]]]
    model.script((request) => {
      const [uri] = /asset:\/\/\w{32}/.exec(JSON.stringify(request.messages))
      return callTool('read', { uri })
    })
    await say(1, [segment('forward', { id: 'b' })])
    await say(2, [AT_BOT, text(' sum it up')])
    assert.match(textsOf(model.requests[1], 'tool')[0], /my secret/)
    await ledger('turn')

    recall(1)
    await untilGone(baseDir, 'my secret')
    for (const id of [3, 4]) {
      await say(id, [AT_BOT, text(' and now?')])
      assert.match(lastRequest(model), /sum it up/)
      assert.doesNotMatch(lastRequest(model), /secret/)
      await reloadHost(app)
    }
  })

  it('is neither sent nor kept if its bundle was still on the way', async () => {
    const { say, recall, state, model, baseDir } = await startGroup()
    const slow = latch()
    state.delays.get_forward_msg = slow.opened
    state.bundles.b = [[BOB, [text('my secret')]]]
    await say(1, [segment('forward', { id: 'b' })])
    const asked = say(2, [AT_BOT, text(' hello')], { user_id: 7, sender: { user_id: 7 } })
    await until(() => state.actions.includes('get_forward_msg'))
    recall(1)
    await until(() => storedText(baseDir).includes('"recalled"'))
    slow.open()
    await asked
    assert.match(lastRequest(model), /<recalled[^]*hello/)
    assert.doesNotMatch(lastRequest(model) + storedText(baseDir), /secret/)
  })

  it('takes along a summary that holds it, which is then made anew', async () => {
    const { app, say, recall, model, baseDir } = await startGroup()
    await say(1, [AT_BOT, text(' my secret')])
    await say(2, [AT_BOT, text(' the map')])
    await app.database.setUser('onebot', '10001', { authority: 4 })
    model.script('They spoke of my secret and the map.')
    await say(3, [text('chat-history.compact')])
    assert.match(storedText(baseDir), /They spoke of my secret/)

    recall(1)
    await untilGone(baseDir, 'my secret')
    await say(4, [AT_BOT, text(' and now?')])
    assert.doesNotMatch(lastRequest(model), /secret/)
    assert.match(lastRequest(model), /the map/)
  })

  it('is looked for only in files of its own time, unless its age is unknown', async () => {
    const { app, say, recall, baseDir } = await startGroup()
    await say(1, [text('first secret')])
    const [channel] = readdirSync(join(baseDir, CHANNELS))
    const sessions = join(baseDir, CHANNELS, channel, 'sessions')
    const folder = join(sessions, readdirSync(sessions)[0])
    const [today] = readdirSync(folder)
    const line = readFileSync(join(folder, today), 'utf8').replace('first', 'older')
    const old = join(folder, '2020-01-01.jsonl')
    writeFileSync(
      old,
      line
        .replace('"messageId":"1"', '"messageId":"2"')
        .replaceAll(JSON.parse(line).entry.id, 'old') + '{"torn',
    )
    const time = new Date(Date.now() - 86_400_000)
    utimesSync(old, time, time)
    const before = statSync(old)

    // A command is stored nowhere, so nothing but its age ends the search for it.
    await say(2, [text('agentdir.status')])
    recall(2)
    recall(1)
    await untilGone(baseDir, 'first secret')
    assert.match(readFileSync(old, 'utf8'), /older secret/)

    await reloadHost(app)
    for (let id = 1000; id > 1; id--) recall(id)
    await untilGone(baseDir, 'older secret')
    assert.match(readFileSync(old, 'utf8'), /"recalled".*\n\{"torn$/)
    assert.equal(statSync(old).size, before.size)
    assert.ok(Math.abs(statSync(old).mtimeMs - before.mtimeMs) < 1000)
  })

  it('is erased at the next start if the bot crashes first', async () => {
    const { ask, bot, model, ledger, baseDir } = await startSuite({ agents: { gm: {} } })
    model.otherwise('Fine.')
    await ask('<at id="bot"/> my secret', { channelId: 'c', messageId: 'm1' })
    await ledger('turn')
    const channel = { id: 'c', type: 0 }
    bot.dispatch(bot.session({ type: 'message-deleted', channel, message: { id: 'm1' } }))
    const crashed = tempFolder()
    cpSync(join(baseDir, 'data'), join(crashed, 'data'), { recursive: true })
    assert.match(storedText(crashed, CHANNELS), /my secret/)
    assert.match(storedText(crashed, 'data/agentdir/ledger'), /my secret/)

    const journals = ['agentdir', 'agentdir-host'].map((it) =>
      join(crashed, 'data', it, 'recalls.v1.jsonl'),
    )
    appendFileSync(journals[0], '\n{"place":{"torn')
    await startSuite({ agents: { gm: {} }, baseDir: crashed })
    await untilGone(crashed, 'my secret')
    await until(() => !journals.some(existsSync), 'the journals to go')
  })

  it('is never stored if the recall overtakes it', async () => {
    const { say, recall, model, baseDir } = await startGroup()
    recall(1)
    await say(1, [AT_BOT, text(' my secret')])
    await say(2, [AT_BOT, text(' hello')])
    assert.equal(model.requests.length, 1)
    assert.doesNotMatch(storedText(baseDir) + lastRequest(model), /secret/)
  })

  it('goes on Discord when it is deleted, alone or in bulk', async () => {
    const { app, say, dispatch, model, baseDir, ledger } = await startDiscord()
    model.otherwise('Fine.')
    for (const id of ['1', '2', '3']) await say(`secret ${id}`, { id })
    await say('this stays')
    await ledger('decision', 4)
    await reloadHost(app)
    const where = { channel_id: '555', guild_id: '9' }
    dispatch('MESSAGE_DELETE', { ...where, id: '1' })
    dispatch('MESSAGE_DELETE_BULK', { ...where, ids: ['2', '3', '999'] })
    await untilGone(baseDir, 'secret')
    await say('<@20002> hello')
    assert.doesNotMatch(lastRequest(model), /secret/)
    assert.match(lastRequest(model), /this stays/)
  })

  it("goes in QQ's guilds", async () => {
    const { server, handled, sent, model, baseDir, ledger } = await startQQ()
    const author = { id: '7', username: 'Al' }
    const message = { id: 'm1', guild_id: 'GUILD', channel_id: 'CHANNEL', author }
    const d = { ...message, content: '<@!20002> my secret', timestamp: new Date().toISOString() }
    const answer = holdAnswer(model, 'Too late.')
    const said = handled(() => server.push({ op: 0, t: 'AT_MESSAGE_CREATE', d }))
    await answer.asked
    server.push({ op: 0, t: 'PUBLIC_MESSAGE_DELETE', d: { message, op_user: author } })
    await said
    answer.open()
    await ledger('turn')
    await untilGone(baseDir, 'my secret')
    assert.deepEqual(sent, [])
  })
})
