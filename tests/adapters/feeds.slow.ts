import assert from 'node:assert/strict'
import { setClock } from '../support/clock'
import { numbered, rss, startFeed } from '../support/feeds'
import { until } from '../support/wait'
import { startDiscord } from './discord'

describe('a feed', () => {
  it('is posted on Discord with a link that works, and pings nobody', async () => {
    const feed = await startFeed(numbered(1))
    const { app, sent, edit } = await startDiscord()
    await edit('gm', {
      'agent.acl': `feeds "news" { url = "${feed.url}"  channels = ["discord:555"] }`,
    })
    await until(async () => (await app.database.get('agentdir_feed', {})).length === 2)

    const link = 'https://example.com/@li/a_b_(c)?d=~1&e=2'
    feed.body = rss([`<title>@everyone *new*</title><link><![CDATA[${link}]]></link>`])
    setClock(new Date(Date.now() + 11 * 60_000).toISOString())
    const post = await until(() => sent.find(({ content }) => content.includes('News')))
    assert.equal(post.content.split('\n').at(-1), link)
    assert.deepEqual(post.allowed_mentions.parse, [])
  })
})
