import assert from 'node:assert/strict'
import QQ from '@koishijs/plugin-adapter-qq'
import { callTool, textsOf } from '../support/model'
import { PNG } from '../support/suite'
import {
  imagesOf,
  makeArt,
  MARKDOWN,
  PLAIN,
  startServer,
  startWithAdapter,
  withImage,
} from './server'

const BOT = { id: '20002', username: 'Bot' }
const ALLOWED_REPLIES = 5

/** Takes five replies to a message, each with a number of its own, and nothing else. */
async function startQQ() {
  const sent = []
  const uploads = []
  const refused = []
  function post(route, body) {
    const earlier = sent.filter(({ msg_id }) => msg_id === body.msg_id)
    const isRepeated = earlier.some(({ msg_seq }) => msg_seq === body.msg_seq)
    if (!body.msg_id || isRepeated || earlier.length >= ALLOWED_REPLIES) {
      refused.push({ route, ...body })
      return [400, { code: 22009, message: 'msg limit exceed' }]
    }
    return [200, { id: `sent-${sent.push({ route, ...body })}`, timestamp: Date.now() }]
  }
  const server = await startServer({
    greeting: { op: 10, d: { heartbeat_interval: 60_000 } },
    onFrame({ op }) {
      if (op === 2) server.push({ op: 0, t: 'READY', d: { user: BOT, session_id: 's' } })
    },
    answer(route, body) {
      if (route === 'GET /gateway') return [200, { url: server.ws }]
      if (route === 'GET /users/@me') return [200, BOT]
      if (route.endsWith('/files')) return [200, { file_info: `file-${uploads.push(body)}` }]
      if (route.endsWith('/messages')) return post(route, body)
    },
  })
  const suite = await startWithAdapter('qq', QQ, {
    id: '1',
    token: 'token',
    type: 'public',
    authType: 'bot',
    intents: 1 << 25,
    protocol: 'websocket',
    endpoint: server.http,
  })
  function say(
    id: string,
    { minutesAgo = 0, direct = false, attachments = [], content = ' roll' } = {},
  ) {
    const timestamp = new Date(Date.now() - minutesAgo * 60_000).toISOString()
    const d = { id, content, author: { id: 'ALICE' }, timestamp, attachments }
    const frame = direct
      ? { t: 'C2C_MESSAGE_CREATE', d }
      : { t: 'GROUP_AT_MESSAGE_CREATE', d: { ...d, group_id: 'GROUP' } }
    return suite.handled(() => server.push({ op: 0, ...frame }))
  }
  return { ...suite, server, sent, uploads, refused, say }
}

const job = (text: string) => callTool('runScript', { name: 'job', inputs: { text } })

describe('official QQ', () => {
  it('holds a conversation with a tool call and images', async () => {
    const { server, sent, uploads, say, model } = await startQQ()
    model.script(job('rolled 4'), withImage(`${MARKDOWN}\n\nIMAGE`))
    const attachments = [{ content_type: 'image/png', url: `${server.http}/image.png` }]
    await say('m1', { attachments })

    assert.deepEqual(imagesOf(model.requests[0]), [PNG])
    assert.match(textsOf(model.requests[1], 'tool')[0], /rolled 4/)
    assert.equal(uploads[0].file_data, PNG)
    assert.deepEqual(
      sent.map((it) => [it.route, it.msg_id, it.content.trim(), it.media.file_info]),
      [['POST /v2/groups/GROUP/messages', 'm1', PLAIN, 'file-1']],
    )
  })

  it('publishes the picture alone, and says that no file can be sent', async () => {
    const suite = await startQQ()
    const offer = await makeArt(suite, { platform: 'qq', selfId: BOT.id, channelId: 'GROUP' })
    await suite.say('m1', { content: ' agentdir.document' })
    await offer()
    await suite.say('m2', { content: ' agentdir.publish' })
    assert.deepEqual(
      suite.uploads.map(({ file_data }) => file_data),
      [PNG],
    )
    assert.match(suite.sent.at(-1).content, /published wall.*cannot send files.*wall.art/)
  })

  it('merges a reply to fit the allowance, counting what else was sent', async () => {
    const { sent, refused, say, model, messenger, target } = await startQQ()
    const parts = Array.from({ length: 8 }, (_, index) => String(index).repeat(600))
    model.script(async () => {
      await messenger.send(target('GROUP'), 'Confirm?')
      return parts.join('<message/>')
    })
    await say('m1')
    const [confirmation, ...reply] = sent.splice(0).map(({ content }) => content)
    assert.equal(confirmation, 'Confirm?')
    assert.equal(reply.join('\n\n'), parts.join('\n\n'))

    const steps = ['a', 'b', 'c', 'd', 'e', 'f'].map((content) => ({ ...job(content), content }))
    model.script(...steps, 'Done.')
    await say('m2')
    assert.deepEqual(
      sent.map(({ content }) => content),
      ['a', 'b', 'c', 'd\n\ne\n\nf\n\nDone.'],
    )
    assert.deepEqual(refused, [])
  })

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
    const refusal = '[400] {"code":22009,"message":"msg limit exceed"}'
    assert.deepEqual(events, ['delivered', refusal, refusal])
    assert.deepEqual(
      refused.map(({ msg_id }) => msg_id),
      [undefined, undefined],
    )
  })
})
