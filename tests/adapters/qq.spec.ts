import assert from 'node:assert/strict'
import { callTool, textsOf } from '../support/model'
import { PNG } from '../support/suite'
import { BOT, startQQ } from './qq'
import { imagesOf, makeArt, MARKDOWN, PLAIN, withImage } from './server'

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

  describe('links', () => {
    const TEXT =
      'See https://example.com/a/rules.md?v=1.2, rules.md and 1.sh. Pi is 3.14; use agentdir.resume.'

    it('go as they are for a bot that may send them', async () => {
      const { sent, say, model } = await startQQ({ maySendLinks: true })
      model.script(TEXT)
      await say('m1')
      assert.equal(sent[0].content, TEXT)
    })
  })
})
