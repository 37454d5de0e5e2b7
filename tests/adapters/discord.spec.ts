import assert from 'node:assert/strict'
import { h } from 'koishi'
import { callTool, textsOf } from '../support/model'
import { PNG } from '../support/suite'
import { BOT, startDiscord } from './discord'
import { ART_FILE, imagesOf, makeArt, MARKDOWN, withImage } from './server'

const NO_PINGS = { parse: [], users: [], replied_user: true }

describe('Discord', () => {
  it('holds a conversation with a tool call, Markdown, a quote, a mention and images', async () => {
    const { server, sent, say, model } = await startDiscord()
    model.script(
      callTool('runScript', { name: 'job', inputs: { text: 'rolled 4' } }),
      withImage(`${MARKDOWN}<message/><quote id="101"/><at id="10001"/> hereIMAGE`),
    )
    const image = {
      url: `${server.http}/image.png`,
      content_type: 'image/png',
      width: 1,
      height: 1,
    }
    const expired = { ...image, url: `${server.http}/expired.png` }
    await say('<@20002> vector<int> x', { attachments: [image, expired] })

    assert.match(textsOf(model.requests[0], 'user')[0], /sender="Ally"[^]*vector<int> x[^]*not be/)
    assert.deepEqual(imagesOf(model.requests[0]), [PNG])
    assert.match(textsOf(model.requests[1], 'tool')[0], /rolled 4/)
    assert.ok(server.routes.includes('POST /channels/555/typing'))
    assert.equal(sent.length, 2)
    assert.equal(sent[0].content, MARKDOWN)
    assert.deepEqual(sent[1], {
      content: '<@10001> here',
      file: PNG,
      fileName: 'file.png',
      message_reference: { message_id: '101', fail_if_not_exists: false },
      allowed_mentions: { ...NO_PINGS, users: ['10001'] },
    })
  })

  it('publishes a picture and a file', async () => {
    const suite = await startDiscord()
    const offer = await makeArt(suite, { platform: 'discord', selfId: BOT.id, channelId: '555' })
    await offer()
    await suite.say('agentdir.publish wall 1')
    assert.deepEqual(
      suite.sent.slice(1).map(({ content, file, fileName }) => [content, file, fileName]),
      [
        ['Ally published wall, revision 1.', PNG, 'file.png'],
        ['', ART_FILE.toString('base64'), 'wall.art'],
      ],
    )
  })

  it('lets no text ping, keeps a script’s text as it is, and splits at the limit', async () => {
    const { sent, say, model, messenger, target } = await startDiscord()
    const pings = '@everyone <@10001> <@&7>'
    model.script(`${pings} <at type="all"/> \`@here\``)
    await say('<@20002> hi')
    await messenger.send(target('555'), h.text(`# ${pings} 2*3*4 https://example.com/a_b`))
    assert.deepEqual(
      sent.map(({ content }) => content),
      [
        '\\@everyone <\\@10001> <\\@&7> <at type="all"/> `@here`',
        '\\# \\@everyone \\<\\@10001> \\<\\@&7> 2\\*3\\*4 https://example.com/a_b',
      ],
    )
    for (const body of sent.splice(0)) assert.deepEqual(body.allowed_mentions, NO_PINGS)

    const outcome = await messenger.send(target('555'), '*'.repeat(1500))
    assert.equal(outcome.messageIds.length, 2)
    const escaped = sent.splice(0).map(({ content }) => content)
    assert.equal(escaped.join(''), '\\*'.repeat(1500))

    const lines = Array.from({ length: 300 }, (_, index) => `  line(${index} * 2)`)
    model.script(['```js', ...lines, '```'].join('\n'))
    await say('<@20002> code')
    const blocks = sent.map(({ content }) => /^```js\n([^`]+)\n```$/.exec(content)[1])
    assert.equal(blocks.join('\n'), lines.join('\n'))
  })
})
