import assert from 'node:assert/strict'
import * as ownHost from 'koishi-plugin-agentdir-host'
import { textsOf } from '../support/model'
import { BOT, BOT_MENTION, startQQ } from './qq'
import { reloadHost } from './stored'

const heard = (model) => textsOf(model.requests.at(-1), 'user').join('\n')
const face = (id: number, text: string) =>
  `<faceType=1,faceId="${id}",ext="${Buffer.from(JSON.stringify({ text })).toString('base64')}">`

describe('official QQ', () => {
  it('answers within the window, and records a refusal once it has closed', async () => {
    const { app, sent, refused, say, model, messenger, target } = await startQQ()
    const events = []
    app.on('yesimbot/delivered', () => events.push('delivered'))
    app.on('yesimbot/event', ({ data }) => data.delivery && events.push(data.delivery.error))
    model.otherwise('hello')
    await say('m1', { direct: true, minutesAgo: 30 })
    await messenger.send(target('ALICE', 1), 'later')
    assert.deepEqual(
      sent.map(({ route, msg_id, msg_seq }) => [route, msg_id, msg_seq]),
      [1, 2].map((seq) => ['POST /v2/users/ALICE/messages', 'm1', seq]),
    )

    await say('m2', { minutesAgo: 6 })
    await messenger.post({ ...target('GROUP'), eventType: 'due', text: 'go' })
    const refusal = '[400] {"code":40034105,"message":"主动消息发送失败，无权限"}'
    assert.deepEqual(events, ['delivered', refusal, refusal])
    assert.deepEqual(
      refused.map(({ msg_id }) => msg_id),
      [undefined, undefined],
    )
  })

  it('answers mentions where it sees all messages, and takes other talk as context', async () => {
    const { sent, say, model } = await startQQ()
    model.otherwise('hello')
    const bob = { id: 'BOB', username: 'Bob', is_you: false, scope: 'single' }
    const everyone = { username: '全体成员', is_you: true, scope: 'all' }
    await say('m1', { all: true, content: '<@BOB> lunch?', mentions: [bob] })
    await say('m2', { all: true, content: '<@all> noon', mentions: [everyone] })
    await say('m3', { all: true, content: `typed <@${BOT_MENTION.id}> <at id="${BOT.id}"/>` })
    assert.equal(model.requests.length, 0)

    await say('m4', { all: true, content: ' where?', mentions: [BOT_MENTION] })
    assert.match(heard(model), /<at id="BOB" name="Bob"\/> lunch\?[^]*<at type="all"\/> noon/)
    await say('m5', {
      all: true,
      content: `and you, <@${BOT_MENTION.id}>?`,
      mentions: [BOT_MENTION],
    })
    assert.match(heard(model), /> and you, <at id="20002"[^>]*>\?/)
    assert.deepEqual(
      sent.map(({ route, msg_id }) => [route, msg_id]),
      ['m4', 'm5'].map((id) => ['POST /v2/groups/GROUP/messages', id]),
    )
  })

  it('answers once a message that comes in both forms, in either order', async () => {
    const { sent, say, push, model } = await startQQ()
    model.otherwise('hello')
    const asTalk = { all: true, mentions: [BOT_MENTION] }
    await say('m1', asTalk)
    push('m1')
    await say('m2')
    push('m2', asTalk)
    await say('m3')
    assert.deepEqual(
      sent.map(({ msg_id }) => msg_id),
      ['m1', 'm2', 'm3'],
    )
  })

  it("lets a group's owner and admins pause the agent, and no other member", async () => {
    const { sent, say, model } = await startQQ()
    model.otherwise('hello')
    await say('m1', { content: ' agentdir.pause' })
    await say('m2')
    await say('m3', { content: ' agentdir.pause', role: 'owner' })
    await say('m4')
    const content = `<@${BOT_MENTION.id}> agentdir.resume`
    await say('m5', { content, role: 'admin', all: true, mentions: [BOT_MENTION] })
    await say('m6')
    assert.deepEqual(
      sent.filter(({ content }) => content === 'hello').map(({ msg_id }) => msg_id),
      ['m2', 'm6'],
    )
  })

  it('reads names, faces and quotes', async () => {
    const { say, model } = await startQQ()
    model.otherwise('hello')
    await say('m1', { content: ` a<b ${face(267, '头秃')}<faceType=1,faceId="76",ext="?">` })
    assert.match(heard(model), /sender="Alice"/)
    assert.match(heard(model), /a<b <face id="267" name="头秃"\/><face id="76"\/>/)

    await say('m2', { quote: { of: 'm1', content: 'a<b' } })
    assert.match(heard(model), /reply_to="m1" quoted_sender="Alice" quoting="a<b"/)
    await say('m3', { quote: { of: 'sent-1', content: 'hello' } })
    assert.match(heard(model), /reply_to="sent-1" quoted_sender="Bot" quoting="hello"/)
    const author = { id: 'BOB', username: 'Bob' }
    await say('m4', { direct: true, quote: { of: 'unseen', content: 'old', author } })
    assert.match(heard(model), /quoted_sender="Bob" quoting="old"/)
  })

  it('names a die as the face that it is', async () => {
    const { say, model } = await startQQ()
    model.otherwise('hello')
    await say('m1', { content: face(358, '骰子').replace('faceType=1', 'faceType=3') })
    assert.match(heard(model), /<face id="358" name="骰子"\/>$/)
  })

  it('reads a text file, and names a video', async () => {
    const { server, say, model } = await startQQ()
    model.otherwise('hello')
    const attachments = [
      { content_type: 'file', filename: 'notes.txt', url: `${server.http}/notes` },
      { content_type: 'video/mp4', url: `${server.http}/clip.mp4` },
    ]
    await say('m1', { attachments })
    assert.match(heard(model), /<file name="notes.txt".*<video/)
    assert.match(heard(model), /bring dice/)
  })

  it('reads a card, and the text that QQ makes of forwarded messages', async () => {
    const { say, model } = await startQQ()
    model.otherwise('hello')
    const fields = { title: 'Dice', desc: 'A history', jump_url: 'https://example.com/d' }
    const ark_data = { ark_type: 'tuwen', prompt: '[分享]Dice', fields }
    await say('m1', { content: '[卡片消息] 图文 H5', more: { message_type: 3, ark_data } })
    assert.match(
      heard(model),
      /<card title="Dice" text="A history" link="https:\/\/example.com\/d"/,
    )
    await say('m2', { content: 'Bob: one\nCarol: two', more: { message_type: 102 } })
    assert.match(heard(model), /Bob: one\n> Carol: two/)
  })

  it('tells the model who is an admin, and sends no mention, quote or typing', async () => {
    const { server, sent, say, model } = await startQQ()
    model.otherwise('<quote id="m1"/><at id="ALICE"/>hello')
    await say('m1')
    assert.doesNotMatch(heard(model), /admin=|group=/)
    await say('m2', { role: 'owner' })
    assert.match(heard(model), /id="m2".* admin="yes"/)
    assert.deepEqual([sent[0].content, sent[0].message_reference], ['hello', undefined])
    assert.equal(server.routes.filter((route) => route.startsWith('POST')).length, 2)
  })

  describe('links', () => {
    const TEXT =
      'See https://example.com/a/rules.md?v=1.2, rules.md and 1.sh. Pi is 3.14; use agentdir.resume.'
    const TAKEN =
      'See https://example。com/a/rules%2Emd?v=1%2E2, rules。md and 1。sh. Pi is 3.14; use agentdir.resume.'

    it('go in a form that QQ takes, and still lead to the same place', async () => {
      const { sent, say, model } = await startQQ()
      model.script(TEXT, 'Join 10.0.0.1:25565 or 看play.example.online。')
      await say('m1')
      await say('m2', { direct: true })
      assert.deepEqual(
        sent.map(({ content }) => content),
        [TAKEN, 'Join 10。0。0。1:25565 or 看play。example。online。'],
      )
      const link = new URL(/https[^,]+/.exec(sent[0].content)[0])
      assert.equal(decodeURIComponent(link.href), 'https://example.com/a/rules.md?v=1.2')
    })

    it("cost no reply, in a command's answer or a plugin's post either", async () => {
      const { app, sent, say, messenger, target } = await startQQ()
      app.command('where').action(() => 'rules.md')
      await say('m1', { content: ' where' })
      for (const n of [1, 2, 3, 4]) await messenger.send(target('GROUP'), `${n}.sh`)
      assert.deepEqual(
        sent.map(({ msg_id, content }) => `${msg_id} ${content}`),
        ['m1 rules。md', 'm1 1。sh', 'm1 2。sh', 'm1 3。sh', 'm1 4。sh'],
      )
    })

    it('are still mended after a reload of the host, and no longer without it', async () => {
      const { app, sent, refused, say } = await startQQ()
      app.command('where').action(() => 'rules.md')
      await say('m1', { content: ' where' })
      await reloadHost(app)
      await say('m2', { content: ' where' })
      app.registry.delete(ownHost)
      await app.lifecycle.flush()
      await say('m3', { content: ' where' })
      const idsOf = (posts) => posts.map(({ msg_id }) => msg_id)
      assert.deepEqual(idsOf(sent), ['m1', 'm2'])
      assert.deepEqual(idsOf(refused), ['m1', 'm2', 'm3'])
    })

    it("go to a guild's channel too, as do mentions and quotes", async () => {
      const { server, sent, handled, model } = await startQQ()
      model.script('<quote id="m1"/><at id="1"/> Run 1.sh')
      const d = {
        id: 'm1',
        content: `<@!${BOT.id}> how?`,
        author: { id: '1', username: 'Alice' },
        guild_id: 'GUILD',
        channel_id: 'CHANNEL',
        timestamp: new Date().toISOString(),
      }
      await handled(() => server.push({ op: 0, t: 'AT_MESSAGE_CREATE', d }))
      assert.deepEqual(
        sent.map(({ route, content }) => [route, content]),
        [['POST /channels/CHANNEL/messages', '<@1> Run 1。sh']],
      )
      assert.equal(sent[0].message_reference?.message_id, 'm1')
    })
  })
})
