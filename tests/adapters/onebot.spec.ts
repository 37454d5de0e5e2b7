import assert from 'node:assert/strict'
import { callTool, textsOf } from '../support/model'
import { PNG } from '../support/suite'
import { until } from '../support/wait'
import { AT_BOT, segment, startOneBot, text } from './onebot-server'
import { ART_FILE, EVENT_AGENT, imagesOf, makeArt, MARKDOWN, PLAIN, withImage } from './server'

describe('QQ through OneBot', () => {
  it('holds a conversation with a tool call, a quote, a mention and images', async () => {
    const { server, state, say, model } = await startOneBot()
    await say([text('look'), segment('image', { url: `${server.http}/image.png`, file: 'a.png' })])
    assert.deepEqual(server.routes, [], 'no turn, so no download')

    model.script(
      callTool('runScript', { name: 'job', inputs: { text: 'rolled 4' } }),
      withImage(`${MARKDOWN}<message/><at id="10001"/> **here**<quote id="102"/>IMAGE`),
    )
    await say([segment('reply', { id: '7' }), AT_BOT, text(' is a < b?')])
    const [talk, question] = textsOf(model.requests[0], 'user')
    assert.match(talk, /sender="小爱" sender_id="10001" time=".+"\]\n> look <img src="asset:/)
    assert.match(question, /reply_to="7" quoted_sender="Bob" quoting="earlier".*\n> <at.* a < b\?/)
    assert.deepEqual(model.requests.map(imagesOf), [[PNG], [PNG]])
    assert.deepEqual(server.routes, ['GET /image.png'])
    assert.match(textsOf(model.requests[1], 'tool')[0], /rolled 4/)
    assert.deepEqual(state.sent, [
      [text(PLAIN)],
      [
        segment('reply', { id: '102' }),
        segment('at', { qq: '10001' }),
        text(' here'),
        segment('image', { file: `base64://${PNG}`, cache: 0 }),
      ],
    ])
  })

  it('publishes a picture and a file, and says so when the file is refused', async () => {
    const suite = await startOneBot()
    const { state, say } = suite
    const offer = await makeArt(suite, { platform: 'onebot', selfId: '20002', channelId: '555' })
    await offer()
    await say([text('agentdir.publish wall 1')])
    const picture = segment('image', { file: `base64://${PNG}`, cache: 0 })
    assert.deepEqual(state.sent.slice(1), [[text('小爱 published wall, revision 1.'), picture]])
    const url = `data:application/octet-stream;base64,${ART_FILE.toString('base64')}`
    assert.deepEqual(state.files, [
      ['download_file', { url }],
      ['upload_group_file', { group_id: 555, file: '/tmp/napcat/1', name: 'wall.art' }],
    ])

    state.fileResult = { retcode: 1200 }
    await offer()
    await say([text('agentdir.publish')])
    assert.match(state.sent.at(-1)[0].data.text, /did not take wall.art/)
  })

  it('answers a join, a leave and a poke', async () => {
    const { server, state, edit } = await startOneBot()
    await edit('gm', EVENT_AGENT)
    const notice = { post_type: 'notice', self_id: 20002, group_id: 555, user_id: 7 }
    server.push({ ...notice, notice_type: 'group_increase' })
    server.push({ ...notice, notice_type: 'group_decrease' })
    server.push({ ...notice, notice_type: 'notify', sub_type: 'poke', target_id: 20002 })
    await until(() => state.sent.length === 3)
    assert.deepEqual(state.sent.map(([{ data }]) => data.text).sort(), [
      'member-joined 新人',
      'member-left 新人',
      'poke 新人',
    ])
  })

  it('formats a scheduled turn like a reply, and reports what QQ refuses', async () => {
    const { state, say, model, messenger, target } = await startOneBot()
    const paragraph = '字'.repeat(900)
    model.otherwise(`\n\n**${paragraph}**\n\n\n${paragraph}\n\n<message/>\n\n`)
    await say([text('hi')], { message_type: 'private', sub_type: 'friend' })
    await messenger.post({ ...target('private:10001', 1), eventType: 'due', text: 'go' })
    assert.deepEqual(state.sent, Array(4).fill([text(paragraph)]))
    assert.ok(state.actions.includes('set_input_status'))

    await messenger.send(target('555'), '**2*3** [CQ:at,qq=all]')
    assert.deepEqual(state.sent.at(-1), [text('**2*3** [CQ:at,qq=all]')])
    state.result = { data: {} }
    assert.equal((await messenger.send(target('555'), 'x')).delivered, false)
    state.result = { retcode: 1200 }
    model.otherwise('hello')
    await say([AT_BOT, text(' one')])
    await say([AT_BOT, text(' two')])
    assert.match(textsOf(model.requests.at(-1)).join(), /not delivered: OneBot .* retcode 1200/)
  })
})
