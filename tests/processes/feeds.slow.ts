import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { numbered, startFeed } from '../support/feeds'
import { tempFolder, writeFiles } from '../support/files'
import { startModel } from '../support/model'
import { until } from '../support/wait'
import { startMariaDb } from './mariadb'
import { startProcess } from './shared-process'

const aclWith = (url) => `
  feeds "news" { url = "${url}"  script = "note"  max_items = 10 }
  scripts "note" { path = "note.js"  allowed_tools = ["journal.*"] }
  uses { bridges = ["journal"] }`

describe('two processes on one MariaDB', () => {
  it('fetch a feed once, and post each of its items once in each channel', async () => {
    const { port, query } = await startMariaDb()
    const { baseURL } = await startModel()
    const feed = await startFeed(numbered(0))
    const root = tempFolder({
      'gm/instructions.md': 'Announce.',
      'gm/agent.acl': aclWith(feed.url),
      'gm/note.js': `async function run(ctx, { title }) {
        await ctx.tool('journal.note', {})
        return title
      }`,
    })
    const journal = join(tempFolder({ journal: '' }), 'journal')
    const bindings = [{ agent: 'gm', selfId: 'shared', channelId: ['a', 'b'] }]
    const config = { root, bindings, trusted: ['gm'] }
    for (const name of ['one', 'two']) await startProcess({ name, port, baseURL, config, journal })
    const count = (from) => Number(query(`select count(*) from ${from}`)[0][0])
    await until(() => count('agentdir_feed') === 3)
    assert.deepEqual(feed.answered, [200])

    // Both processes load the new address, and so find the feed due, at the same moment.
    feed.body = numbered(8, 7, 6, 5, 4, 3, 2, 1, 0)
    writeFiles(root, { 'gm/agent.acl': aclWith(`${feed.origin}/mirror`) })
    const finished = `agentdir_feed where value like '{"done":8,%"restsUntil":0}'`
    await until(() => count(finished) === 2)
    const channels = readFileSync(journal, 'utf8').match(/\w$/gm)
    assert.equal(channels.sort().join(''), 'a'.repeat(8) + 'b'.repeat(8))
  })
})
