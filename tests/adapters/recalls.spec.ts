import assert from 'node:assert/strict'
import { callTool, textsOf } from '../support/model'
import { until } from '../support/wait'
import { startDiscord } from './discord'
import { AT_BOT, segment, text } from './onebot-server'
import { holdAnswer, lastRequest, NOTICE, startGroup, untilGone } from './recalls-setup'
import { imagesOf } from './server'
import { reloadHost } from './stored'

describe('a recalled message', () => {
  it('is not answered, in a group or by a friend', async () => {
    const { app, say, recall, server, state, model, ledger, baseDir } = await startGroup()
    const friend = { message_type: 'private', sub_type: 'friend', group_id: undefined }
    for (const id of [1, 2]) {
      const answer = holdAnswer(model, 'Too late.')
      const said = say(id, [AT_BOT, text(' my secret')], id === 1 ? {} : friend)
      await answer.asked
      if (id === 1) recall(id, 10003)
      else server.push({ ...NOTICE, notice_type: 'friend_recall', message_id: id })
      await said
      answer.open()
    }
    const turns = await ledger('turn', 2)
    assert.deepEqual(
      turns.map(({ recalled }) => recalled),
      [true, true],
    )
    assert.deepEqual(state.sent, [])
    await untilGone(baseDir, 'my secret')
    const { rows } = await app.agentdir.ledger.list({}, 'en-US')
    assert.match(rows[0].explanation, /its message was recalled/)
    assert.equal(rows[0].said, '')
  })

  it('leaves a turn to those who joined it, and is no longer their request', async () => {
    const { app, say, recall, state, model, ledger, edit } = await startGroup()
    await edit('gm', { 'agent.acl': 'collaboration {}' })
    const answer = holdAnswer(model, 'About your secret.')
    const first = say(1, [AT_BOT, text(' my secret')])
    await answer.asked
    void say(2, [AT_BOT, text(' what time is it?')], { user_id: 7, sender: { user_id: 7 } })
    const requests = async () =>
      (await app.database.get('agentdir_request', {})).map((it) => it.text)
    await until(async () => (await requests()).length === 2)
    recall(1)
    await until(async () => (await requests()).length === 1)
    answer.open()
    await first

    assert.deepEqual(await requests(), ['what time is it?'])
    assert.deepEqual(state.sent, [[text('Fine.')]])
    assert.doesNotMatch(lastRequest(model), /secret/)
    const [turn] = await ledger('turn')
    assert.deepEqual(
      turn.messages.map((it) => it.text),
      ['', '@20002 what time is it?'],
    )
  })

  it('leaves requests, files and the ledger, with its image, quotes and copies', async () => {
    const { app, say, recall, server, state, model, baseDir, edit, ledger } = await startGroup()
    await edit('gm', { 'agent.acl': 'collaboration {}' })
    const secret = [text('my "secret" 秘密'), segment('image', { url: `${server.http}/image.png` })]
    state.messages[1] = secret
    model.script(callTool('readRequests'))
    await say(1, [AT_BOT, ...secret])
    await say(2, [segment('reply', { id: '1' }), AT_BOT, text(' look at this')])
    assert.match(textsOf(model.requests.at(-1), 'tool').join(), /秘密/)
    assert.equal(imagesOf(model.requests.at(-1)).length, 2)
    await ledger('turn', 2)

    recall(1)
    await untilGone(baseDir, '秘密')
    await untilGone(baseDir, 'IHDR')
    for (const id of [3, 4]) {
      await say(id, [AT_BOT, text(' and now?')])
      assert.doesNotMatch(lastRequest(model), /秘密/)
      assert.match(lastRequest(model), /id="1".*\n> <recalled[^]*look at this/)
      assert.deepEqual(imagesOf(model.requests.at(-1)), [])
      await reloadHost(app)
    }
    const decisions = await ledger('decision', 4)
    assert.deepEqual(
      decisions.map((it) => it.message.text.trim()),
      ['', 'look at this', 'and now?', 'and now?'],
    )
  })
})

describe('an edit on Discord', () => {
  it('replaces the text in its place, and starts no turn', async () => {
    const { app, say, written, dispatch, model, baseDir, ledger } = await startDiscord()
    model.otherwise('Fine.')
    await say('first draft', { id: '1' })
    await say('in between', { id: '2' })
    await ledger('decision', 2)
    const update = (id: string, content: string, edited_timestamp: string | null) =>
      dispatch('MESSAGE_UPDATE', written(content, { id, edited_timestamp }))
    update('2', 'unfurled', null)
    update('1', `<@20002> second draft ${'long '.repeat(100)}`, '2030-01-01T00:00:00Z')
    await untilGone(baseDir, 'first draft')
    assert.equal(model.requests.length, 0)
    for (let load = 0; load < 2; load++) {
      await say('<@20002> hello')
      assert.match(lastRequest(model), /second draft( long){100}[^]*in between/)
      assert.equal(lastRequest(model).match(/draft/g).length, 1)
      await reloadHost(app)
    }

    dispatch('MESSAGE_DELETE', { channel_id: '555', guild_id: '9', id: '1' })
    await untilGone(baseDir, 'second')
    await reloadHost(app)
    await say('<@20002> hello')
    assert.match(lastRequest(model), /<recalled[^]*in between/)
  })
})
