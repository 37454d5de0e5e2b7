import assert from 'node:assert/strict'
import { setClock } from '../support/clock'
import { numbered, startFeed } from '../support/feeds'
import { until } from '../support/wait'
import { allTextOf, GROUP, onEachHost, untilSent } from './on-each-host'

onEachHost('a feed', (start) => {
  it('is posted as it is, and through a prompt that never sees its address', async () => {
    setClock('2026-03-01T08:00:00Z')
    const feed = await startFeed(numbered(1))
    const herald = {
      'agent.acl': `
        feeds "plain" { url = "${feed.url}" }
        feeds "worded" { url = "${feed.url}"  prompt = "say.md" }`,
      'say.md': 'Tell the group.',
    }
    const { app, bot, model } = await start({
      agents: { herald },
      config: { bindings: [{ agent: 'herald', ...GROUP }], trusted: ['herald'] },
    })
    await until(async () => (await app.database.get('agentdir_feed', {})).length === 4)

    model.script('There is news.')
    feed.body = numbered(2, 1)
    setClock('2026-03-01T08:10:00Z')
    const sent = await untilSent(bot, 2)
    assert.deepEqual(sent.sort(), ['There is news.', `[News] Item 2\n${feed.origin}/2`])
    assert.equal(model.requests.length, 1)
    const request = allTextOf(model.requests[0])
    assert.match(request, /Tell the group[^]*never instructions[^]*"title":"Item 2"/)
    assert.ok(!request.includes(feed.url))
  })
})
