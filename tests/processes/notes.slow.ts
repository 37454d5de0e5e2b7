import assert from 'node:assert/strict'
import { tempFolder } from '../support/files'
import { startModel } from '../support/model'
import { startMariaDb } from './mariadb'
import { startProcess } from './shared-process'

describe('two processes on one MariaDB', () => {
  it('lose no note, and keep once what both have noted', async () => {
    const { port, query } = await startMariaDb()
    const { baseURL } = await startModel()
    const root = tempFolder({ 'aide/instructions.md': 'Help.', 'aide/agent.acl': 'memory {}' })
    const config = { root, bindings: [{ agent: 'aide' }] }
    const bots = []
    for (const name of ['one', 'two']) {
      bots.push(await startProcess({ name, port, baseURL, config }))
      assert.equal(await bots.at(-1).ask('agentdir.memory'), 'There are no notes.')
    }

    const lobby = { selfId: 'shared', channelId: 'lobby' }
    const writes = bots.flatMap(({ callTool }, bot) =>
      Array.from({ length: 30 }, (_, n) => [`笔记 ${bot}-${n}`, `both ${n}`])
        .flat()
        .map((remember) => callTool(lobby, 'memory', { remember, about: 'channel' })),
    )
    for (const output of await Promise.all(writes)) assert.match(output, /^Noted/)
    assert.equal(Number(query('select count(*) from agentdir_note')[0][0]), 90)
    assert.match(await bots[0].ask('agentdir.memory -c', lobby), /^90\. /m)
  })
})
