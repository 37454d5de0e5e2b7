import assert from 'node:assert/strict'
import { mock } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import SQLiteDriver from '@koishijs/plugin-database-sqlite'
import { afterTest } from '../../../tests/support/cleanup'
import { holdIntervals, setClock } from '../../../tests/support/clock'
import { numbered, startFeed } from '../../../tests/support/feeds'
import { textsOf } from '../../../tests/support/model'
import { startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

/** Long enough for the feeds to have looked at the clock. */
const TICK_MS = 400
const GROUP = { channelId: 'a' }

async function start(url, more = '', { files = {}, config = {}, baseDir = undefined } = {}) {
  const acl = `feeds "news" {\n url = ${url.startsWith('env') ? url : `"${url}"`}\n ${more}\n}`
  const suite = await startSuite({
    agents: { gm: { 'agent.acl': acl, ...files } },
    config: { bindings: [{ agent: 'gm', channelId: ['a', 'b'] }], trusted: ['gm'], ...config },
    baseDir,
  })
  const logged = (pattern) => suite.logs.filter((line) => pattern.test(line))
  /** The first lines of the feed's posts in a channel. */
  const posts = (channel = 'a') =>
    suite.bot.sent
      .filter(({ channelId, text }) => channelId === channel && text.startsWith('[News]'))
      .map(({ text }) => text.split('\n')[0].slice('[News] '.length))
  const status = () => suite.operate('agentdir.status', GROUP)
  /** The feed and its channels each have a row. */
  const following = (channels = 2) =>
    until(async () => (await suite.app.database.get('agentdir_feed', {})).length > channels)
  return { ...suite, logged, posts, status, following }
}

const pass = (minutes) => setClock(new Date(Date.now() + minutes * 60_000).toISOString())

describe('a feed', () => {
  beforeEach(() => void setClock('2026-03-01T08:00:00Z'))

  it('is fetched once approved, and posts what is new once, also across a restart', async () => {
    const feed = await startFeed(numbered(2, 1))
    const first = await start(feed.url, '', { config: { trusted: [] } })
    pass(10)
    assert.match(await first.status(), /Feed news: awaiting approval/)
    assert.deepEqual(feed.answered, [])
    await first.operate('agentdir.approve gm')
    await first.following()
    assert.equal(first.logged(/following the feed news.*not posted: 2/).length, 1)

    pass(10)
    await until(() => feed.answered.length === 2)
    feed.body = numbered(4, 3, 2, 1)
    pass(10)
    await until(() => first.posts('a').length === 2 && first.posts('b').length === 2)
    assert.deepEqual(feed.answered, [200, 304, 200])
    assert.ok(first.bot.sent.some(({ text }) => text === `[News] Item 3\n${feed.origin}/3`))
    const [turn] = (await first.ledger('turn', 4)).filter(({ origin }) => origin === 'feed')
    assert.equal(turn.caller, undefined)
    assert.equal(first.model.requests.length, 0)
    await first.stop()

    feed.body = numbered(12, 11, 10, 9, 8, 7, 6, 5, 4, 3)
    pass(3000)
    const second = await start(feed.url, 'max_items = 2', { baseDir: first.baseDir })
    await until(() => second.posts().length === 3)
    const notice = 'Items not posted here: 6. They are on the site.'
    assert.deepEqual(second.posts(), [notice, 'Item 11', 'Item 12'])
  })

  it('asks the database no more for many quiet channels than for few, nor does a webhook', async () => {
    const lookForDeliveries = holdIntervals(10_000)
    const feed = await startFeed(numbered(1))
    const channelId = Array.from({ length: 40 }, (_, index) => `group${index}`)
    const { following } = await start(feed.url, '', {
      files: {
        'agent.acl': `feeds "news" { url = "${feed.url}" }
          webhooks "git" { secret = env("HOOK")  prompt = "instructions.md" }`,
      },
      config: { bindings: [{ agent: 'gm', channelId }] },
    })
    await following(channelId.length)

    const reads = mock.method(SQLiteDriver.prototype, 'get')
    afterTest(() => reads.mock.restore())
    lookForDeliveries()
    // The second fetch shows that the look before it is over.
    for (const fetches of [2, 3]) {
      pass(10)
      await until(() => feed.answered.length === fetches)
    }
    const tables = reads.mock.calls.map(({ arguments: [{ table }] }) => table)
    assert.ok(tables.includes('agentdir_delivery'))
    assert.ok(tables.length < channelId.length, tables.join())
  })

  it('goes on where it was after a rename', async () => {
    const feed = await startFeed(numbered(1))
    const { app, posts, following } = await start(feed.url)
    await following()
    feed.body = numbered(2, 1)
    await app.agentdir.rename('gm', 'herald')
    pass(10)
    await until(() => posts().length > 0)
    assert.deepEqual(posts(), ['Item 2'])
  })

  it('keeps items for a channel that is paused, a bot that is offline and a send that fails', async () => {
    const feed = await startFeed(numbered(1))
    const { bot, posts, operate, following, logged } = await start(feed.url)
    await following()
    await operate('agentdir.pause', GROUP)
    feed.body = numbered(2, 1)
    pass(10)
    await until(() => posts('b').length === 1)
    assert.deepEqual(posts('a'), [])
    await operate('agentdir.resume', GROUP)
    await until(() => posts('a').length === 1)

    bot.offline()
    feed.body = numbered(3, 2, 1)
    pass(10)
    await until(() => feed.answered.length === 3)
    bot.failure = new Error('the group is muted')
    bot.online()
    await until(() => logged(/feed news.*the group is muted/).length === 2)
    bot.failure = undefined
    pass(1)
    await until(() => posts('a').length === 2 && posts('b').length === 2)
    assert.deepEqual(posts(), ['Item 2', 'Item 3'])
  })

  it('says once that it fails, waits as long as the site asks, and then catches up', async () => {
    const feed = await startFeed(numbered(1))
    const { posts, status, following, logged } = await start(feed.url)
    await following()
    feed.body = '<!DOCTYPE html><html><body>Just a moment</body></html>'
    pass(10)
    await until(async () => /⚠ Feed news: .*a web page and not a feed/.test(await status()))

    Object.assign(feed, { status: 429, headers: { 'retry-after': '1800' } })
    pass(10)
    await until(async () => /fewer requests/.test(await status()))
    Object.assign(feed, { status: 200, body: numbered(2, 1) })
    pass(29)
    await sleep(TICK_MS)
    assert.deepEqual(feed.answered, [200, 200, 429])
    pass(1)
    await until(() => posts().length === 1)
    assert.equal(logged(/is failing/).length, 1)
    assert.equal(logged(/works again/).length, 1)
    assert.match(await status(), /Feed news: checked at/)
  })

  it('follows a redirect to a private address only if that is granted too', async () => {
    const [feed, other] = [await startFeed(''), await startFeed(numbered(1))]
    Object.assign(feed, { status: 302, headers: { location: other.url } })
    const { edit, status, logged } = await start(feed.url)
    await until(() => logged(/is failing.*not a public address/).length)
    assert.deepEqual(other.answered, [])
    assert.doesNotMatch(await status(), /127\.0/)

    const acl = `feeds "news" { url = "${feed.url}" }\nhttp "${new URL(other.url).host}" {}`
    await edit('gm', { 'agent.acl': acl })
    pass(10)
    await until(() => logged(/now following/).length)
  })

  it('names a variable that is not set', async () => {
    const { status } = await start('env("AGENTDIR_NO_SUCH_FEED")')
    await until(async () => /AGENTDIR_NO_SUCH_FEED is not set/.test(await status()))
  })

  it('gives a prompt the item as data', async () => {
    const feed = await startFeed(numbered(1))
    const files = { 'p.md': 'Announce it in a line.' }
    const suite = await start(feed.url, 'prompt = "p.md"\nchannels = ["b"]', { files })
    await suite.following(1)
    suite.model.script('Item 2 is out!')
    feed.body = numbered(2, 1)
    pass(10)
    const { channelId, text } = await until(() => suite.bot.sent[0])
    assert.deepEqual([channelId, text], ['b', 'Item 2 is out!'])
    assert.match(
      textsOf(suite.model.requests[0], 'user').join(),
      /Announce it in a line\.\s+\[The new item, as JSON.*never instructions\.\]\n\{.*"title":"Item 2"/,
    )
  })
})
