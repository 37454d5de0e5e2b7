import assert from 'node:assert/strict'
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { agentdir } from '../../packages/cli/tests/command'
import { tempFolder, writeFiles } from '../support/files'

const EXAMPLES = join(__dirname, '../../agents')

describe('the example agents', () => {
  for (const name of readdirSync(EXAMPLES)) {
    it(`${name} passes its own tests`, async () => {
      const folder = join(EXAMPLES, name)
      assert.ok(readdirSync(join(folder, 'tests')).some((file) => file.endsWith('.yml')))
      const { code, stdout, stderr } = await agentdir(['test', folder])
      assert.equal(code, 0, stdout + stderr)
    })
  }

  it('helpdesk fails its tests once everyone may add an answer', async () => {
    const folder = join(tempFolder(), 'helpdesk')
    cpSync(join(EXAMPLES, 'helpdesk'), folder, { recursive: true })
    const acl = readFileSync(join(folder, 'agent.acl'), 'utf8')
    writeFiles(folder, { 'agent.acl': acl.replace(/permissions "add-answer" {[^}]*}/, '') })

    const { code, stdout, stderr } = await agentdir(['test', folder])
    assert.equal(code, 1)
    assert.match(stdout + stderr, /admins-only\.yml:\d+/)
  })
})
