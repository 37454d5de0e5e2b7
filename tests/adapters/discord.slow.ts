import assert from 'node:assert/strict'
import { callTool, textsOf } from '../support/model'
import { PNG } from '../support/suite'
import { until } from '../support/wait'
import { startDiscord } from './discord'
import { EVENT_AGENT, imagesOf } from './server'

describe('Discord', () => {
  it("welcomes a server's new member in the oldest of its channels", async () => {
    const { server, sent, say, edit } = await startDiscord()
    await edit('gm', EVENT_AGENT)
    for (const channel_id of ['1000', '555']) await say('hello', { channel_id })
    const user = { id: '7', username: 'newbie' }
    server.push({ op: 0, t: 'GUILD_MEMBER_ADD', d: { guild_id: '9', user } })
    await until(() => sent.length > 0)
    assert.equal(sent[0].content, 'member-joined newbie')
    assert.ok(!server.routes.includes('POST /channels/1000/messages'))
  })

  it('shows no typing in a turn that nobody asked for', async () => {
    const { server, say, model, edit } = await startDiscord()
    await edit('gm', { 'agent.acl': 'will { keywords = ["dice"] }' })
    const typings = () => server.routes.filter((route) => route.endsWith('/typing')).length
    model.script('[silent]', 'Hello.')
    await say('I lost my dice')
    await say('<@20002> hi')
    await until(() => typings() > 0)
    assert.deepEqual([model.requests.length, typings()], [2, 1])
  })

  it('stops typing while it waits, and can look at a request’s image again', async () => {
    const { app, server, say, model, edit } = await startDiscord()
    await edit('gm', { 'agent.acl': 'collaboration {}' })
    const typings = () => server.routes.filter((route) => route.endsWith('/typing')).length
    const readImage = (request) =>
      callTool('read', { uri: /"images":\["(.*?)"/.exec(textsOf(request).join())[1] })
    app.once('agentdir/waiting', () => void say('<@20002> look again'))
    model.script(callTool('waitForInput'), readImage, 'Seen.')
    const image = {
      url: `${server.http}/image.png`,
      content_type: 'image/png',
      width: 1,
      height: 1,
    }
    await say('<@20002> like this', { attachments: [image] })

    assert.deepEqual(imagesOf(model.requests[2]), [PNG, PNG])
    assert.equal(server.routes.filter((route) => route === 'GET /image.png').length, 1)
    await until(() => typings() === 2, 'typing to begin anew after the wait')
  })
})
