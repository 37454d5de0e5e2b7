import assert from 'node:assert/strict'
import { join } from 'node:path'
import HTTP from '@koishijs/plugin-http'
import OneBot from 'koishi-plugin-adapter-onebot'
import * as core from 'koishi-plugin-agentdir'
import * as host from 'koishi-plugin-agentdir-host'
import { freeServer, SECRET, senderTo } from '../support/webhooks'
import { startOneBotProgram, text } from '../adapters/onebot-server'
import { startApp } from '../support/app'
import { afterTest } from '../support/cleanup'
import { setClock } from '../support/clock'
import { rss, startFeed } from '../support/feeds'
import { until } from '../support/wait'

/** Herald in a QQ group, on a host that has no provider and no model. */
async function startHerald(variables: Record<string, string>) {
  Object.assign(process.env, variables)
  afterTest(() => Object.keys(variables).forEach((name) => delete process.env[name]))
  const { server, state } = await startOneBotProgram()
  const http = await freeServer()
  let adapter
  const running = await startApp((app) => {
    app.plugin(HTTP)
    http.load(app)
    const connection = { protocol: 'ws', endpoint: server.ws, responseTimeout: 5000 }
    adapter = app.plugin(OneBot, { selfId: '20002', ...connection })
    app.plugin(host, {})
    app.plugin(core, {
      root: join(__dirname, '../../agents'),
      only: ['herald'],
      trusted: ['herald'],
      bindings: [{ agent: 'herald', platform: 'onebot', channelId: '555' }],
    })
  })
  afterTest(() => adapter.dispose())
  return { ...running, state, origin: await http.originOf(running.app) }
}

describe('herald, on QQ and without a model', () => {
  it('posts a new item of its feed, as text alone', async () => {
    setClock('2026-03-01T08:00:00Z')
    const old = '<title>旧闻</title><link>https://example.com/1</link>'
    const feed = await startFeed(rss([old]))
    const { app, state } = await startHerald({ HERALD_FEED: feed.url })
    await until(() => app.get('agentdir'))
    await until(async () => (await app.database.get('agentdir_feed', {})).length === 2)

    const title = '<![CDATA[<b>新版本</b> <at type="all"/> [CQ:at,qq=all]]]>'
    const summary = '<![CDATA[<p>启动更快<img src="https://example.com/a.png"></p>]]>'
    const item = `<title>${title}</title><link>/2?a=1&amp;b=2</link><description>${summary}</description>`
    feed.body = rss([item, old])
    setClock('2026-03-01T08:10:00Z')
    await until(() => state.sent.length > 0)
    const lines = ['📰 News', '新版本 <at type="all"/> [CQ:at,qq=all]', '启动更快']
    assert.deepEqual(state.sent, [[text([...lines, `${feed.origin}/2?a=1&b=2`].join('\n'))]])
  })

  it("posts a repository's issue once, as text alone", async () => {
    const { app, state, origin } = await startHerald({ HERALD_HOOK_SECRET: SECRET })
    await until(() => app.get('agentdir'))
    const { deliver } = senderTo(`${origin}/agentdir/webhooks/herald/git`)
    const title = '很慢 <at type="all"/> [CQ:at,qq=all]'
    const body = {
      action: 'opened',
      repository: { full_name: 'example/tool' },
      sender: { login: 'example' },
      issue: { number: 7, title, html_url: 'https://example.com/7' },
    }
    assert.equal(await deliver(body, { event: 'issues', id: '1' }), '202 accepted')
    assert.equal(await deliver(body, { event: 'issues', id: '1' }), '200 repeat')
    await deliver({ ...body, action: 'closed' }, { event: 'issues' })
    await until(() => state.sent.length > 1)
    const post = (sign: string) => [
      text(`${sign} example/tool #7 · example\n${title}\nhttps://example.com/7`),
    ]
    assert.deepEqual(state.sent, [post('🆕'), post('✅')])
  })
})
