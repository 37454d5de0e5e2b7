import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadDirectory } from '@agentdir/directory'
import { createAgent, install } from 'koishi-plugin-agentdir'
import { tempFolder, writeFiles } from '../../../tests/support/files'

const timezone = 'Asia/Tokyo'

async function installed(files: object, options: object = { timezone }) {
  const source = join(tempFolder(), 'guest')
  writeFiles(source, { 'instructions.md': 'Hello.', ...files })
  const { path } = await install(source, { root: tempFolder() }, options)
  return { path, agent: (await loadDirectory(path)).agent! }
}

describe("the operator's time zone", () => {
  it('goes into an installed agent that names none, however its settings are written', async () => {
    assert.equal((await installed({})).agent.timezone, timezone)
    for (const acl of [
      'will {} # 注释',
      'agent {}',
      '# agent {\nwill {} agent { tool_budget = 3 }',
    ]) {
      assert.equal((await installed({ 'agent.acl': acl })).agent.timezone, timezone, acl)
    }
    const { path } = await installed({
      'agent.acl.txt': '\ufeffagent {\r\n  tool_budget = 3\r\n}\r\n',
    })
    assert.equal(
      readFileSync(join(path, 'agent.acl.txt'), 'utf8'),
      'agent {\r\n  timezone = "Asia/Tokyo"\r\n  tool_budget = 3\r\n}\r\n',
    )
  })

  it("leaves an author's own zone", async () => {
    const { agent } = await installed({ 'agent.acl': 'agent { timezone = "UTC" }' })
    assert.equal(agent.timezone, 'UTC')
  })

  it("goes into a new agent, and is the machine's unless it is told", async () => {
    const { TZ } = process.env
    const root = tempFolder()
    process.env.TZ = 'Europe/Berlin'
    try {
      await createAgent(root, 'told', 'zh-CN', timezone)
      await createAgent(root, 'untold')
      assert.equal((await installed({}, {})).agent.timezone, 'Europe/Berlin')
    } finally {
      if (TZ === undefined) delete process.env.TZ
      else process.env.TZ = TZ
    }
    assert.equal((await loadDirectory(join(root, 'told'))).agent?.timezone, timezone)
    assert.equal((await loadDirectory(join(root, 'untold'))).agent?.timezone, 'Europe/Berlin')
  })
})
