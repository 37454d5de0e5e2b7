import assert from 'node:assert/strict'
import { callTool, textsOf } from '../support/model'
import { startSite } from '../support/site'
import { AT_BOT, BOB, segment, startOneBot, text } from './onebot-server'

describe('links that come through OneBot', () => {
  it("are opened from cards, quotes and bundles, unless they are the bot's own", async () => {
    const { url, host, asked } = await startSite()
    const { app, fork, edit, model, state, say } = await startOneBot()
    await edit('gm', { 'agent.acl': 'web {}' })
    fork.update({ ...fork.config, webPrivateHosts: [host] })
    await app.lifecycle.flush()

    model.script(`Try ${url}/own`)
    await say([AT_BOT, text('hi')])
    state.messages[8] = [text(`${url}/quoted`)]
    state.bundles = { 1: [[BOB, [text(`看${url}/bundled，还有 ${url}/own`)]]] }
    const card = { app: 'com.tencent.structmsg', meta: { news: { jumpUrl: `${url}/card?a&b` } } }
    await say([segment('json', { data: JSON.stringify(card).replaceAll('/', '\\/') })])
    await say([segment('forward', { id: '1' })])

    const paths = ['/card?a&b', '/quoted', '/bundled', '/own']
    model.script(...paths.map((path) => callTool('openLink', { url: url + path })), 'Done.')
    await say([segment('reply', { id: '8' }), AT_BOT, text('read them')])
    assert.deepEqual(asked, paths.slice(0, 3))
    assert.match(textsOf(model.requests.at(-1), 'tool').at(-1), /no member or tool gave you/)
  })
})
