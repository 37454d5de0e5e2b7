import assert from 'node:assert/strict'
import { fixtureProgram } from '../../packages/core/tests/fixtures/mcp'
import { callTool, textsOf } from '../support/model'
import { startSite } from '../support/site'
import { until } from '../support/wait'
import { AT_BOT, BOB, segment, startOneBot, text } from './onebot-server'

const NOT_GIVEN = /no member or tool gave you/

async function start(blocksFor: (url: string) => string = () => '') {
  const site = await startSite()
  const bot = await startOneBot()
  const { app, fork, edit, model, say } = bot
  await edit('gm', { 'agent.acl': `web {}\n${blocksFor(site.url)}` })
  fork.update({ ...fork.config, webPrivateHosts: [site.host] })
  await app.lifecycle.flush()

  const open = (path: string) => callTool('openLink', { url: site.url + path })
  /** What each of the model's calls gives it, in one turn. */
  async function resultsOf(...calls) {
    model.script(...calls, 'Done.')
    await say([AT_BOT, text('go on')])
    return textsOf(model.requests.at(-1), 'tool').slice(-calls.length)
  }
  return { ...bot, ...site, open, resultsOf }
}

describe('links that come through OneBot', () => {
  it("are opened from cards, quotes and bundles, unless they are the bot's own", async () => {
    const { url, asked, model, state, say } = await start()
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
    assert.match(textsOf(model.requests.at(-1), 'tool').at(-1), NOT_GIVEN)
  })

  it("are opened once a search finds them in a member's message", async () => {
    const { url, asked, model, say, open, resultsOf } = await start(
      () => `history {}
        scripts "tip" {
          path = "scripts/job.js"  command = "tip"  allowed_tools = ["ls"]
          inputs = { text = { type = "string" } }
        }`,
    )
    // A command is in the ledger, but never in the host's history.
    await say([text(`tip the guide is at ${url}/old?a&b`)])
    model.script(`My guide is at ${url}/own`)
    await say([AT_BOT, text('hi')])

    const search = callTool('searchChat', { query: 'guide' })
    const [early, found, old, own] = await resultsOf(
      open('/old?a&b'),
      search,
      open('/old?a&b'),
      open('/own'),
    )
    assert.match(early, NOT_GIVEN)
    assert.match(found, /\/old.*\/own/s)
    assert.match(old, /TEXT of \/old/)
    assert.match(own, NOT_GIVEN)
    assert.deepEqual(asked, ['/old?a&b'])
  })

  it('are opened if an MCP server found them, but not if it only echoes the model', async () => {
    const { app, url, asked, open, resultsOf } = await start((url) =>
      fixtureProgram().block(
        'web',
        `direct = ["echo", "surroundings"]\nenv = { HIT = "${url}/hit" }`,
      ),
    )
    await until(() => app.agentdir.mcpStatus('gm')[0].state === 'connected')
    const [early, , hit, echo, own] = await resultsOf(
      open('/hit'),
      callTool('mcp__web__surroundings', {}),
      open('/hit'),
      callTool('mcp__web__echo', { text: `${url}/own` }),
      open('/own'),
    )
    assert.match(early, NOT_GIVEN)
    assert.match(hit, /TEXT of \/hit/)
    assert.equal(echo, `${url}/own`)
    assert.match(own, NOT_GIVEN)
    assert.deepEqual(asked, ['/hit'])
  })
})
