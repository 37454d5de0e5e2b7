import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from '../support/site'
import { SECRET, senderTo } from '../support/webhooks'
import { afterTest } from '../support/cleanup'
import { tempFolder } from '../support/files'
import { startModel } from '../support/model'
import { until } from '../support/wait'
import { startMariaDb } from './mariadb'
import { startProcess } from './shared-process'

describe('two processes on one MariaDB', () => {
  it('take a delivery that both are sent once, and post it once in each channel', async () => {
    const { port, query } = await startMariaDb()
    const { baseURL } = await startModel()
    process.env.TEST_HOOK = SECRET
    afterTest(() => delete process.env.TEST_HOOK)
    const root = tempFolder({
      'gm/instructions.md': 'Announce.',
      'gm/agent.acl': `
        webhooks "git" { secret = env("TEST_HOOK")  script = "note" }
        scripts "note" { path = "note.js"  allowed_tools = ["journal.*"] }
        uses { bridges = ["journal"] }`,
      'gm/note.js': `async function run(ctx, { body }) {
        if (body.text.length === 300000) await ctx.tool('journal.note', {})
      }`,
    })
    const journal = join(tempFolder({ journal: '' }), 'journal')
    const bindings = [{ agent: 'gm', selfId: 'shared', channelId: ['a', 'b'] }]
    const config = { root, bindings, trusted: ['gm'] }
    const senders = []
    for (const name of ['one', 'two']) {
      const httpPort = await freePort()
      await startProcess({ name, port, baseURL, config, journal, httpPort })
      senders.push(senderTo(`http://127.0.0.1:${httpPort}/agentdir/webhooks/gm/git`))
    }

    const body = { text: '骰🎲'.repeat(100_000) }
    for (const id of ['1', '2', '3', '4']) {
      const answers = await Promise.all(senders.map(({ deliver }) => deliver(body, { id })))
      assert.deepEqual(answers.sort(), ['200 repeat', '202 accepted'])
    }
    await until(() => query(`select id from agentdir_run where outcome = 'done'`).length === 8)
    const channels = readFileSync(journal, 'utf8').match(/\w$/gm)
    assert.equal(channels.sort().join(''), 'aaaabbbb')
  })
})
