import assert from 'node:assert/strict'
import { join } from 'node:path'
import { writeFiles } from '../support/files'
import { checkout, LIBRARIES, npmProject, packWorkspaces, run } from './support'

const PROGRAM = `
require('@agentdir/host-api')
const { loadDirectory } = require('@agentdir/directory')
const { Sandbox } = require('@agentdir/sandbox')

async function main() {
  const { agent, diagnostics } = await loadDirectory(process.argv[2])
  const main = { file: 'main.ts', code: 'export default (): number => 6 * 7' }
  const { value, error } = await new Sandbox().run({ owner: 'test', main })
  console.log(JSON.stringify({ name: agent.name, diagnostics, value, error }))
}
main()
`

describe('the packed libraries', () => {
  it('load a folder and run code', () => {
    const project = npmProject(...packWorkspaces(LIBRARIES))
    writeFiles(project, { 'program.js': PROGRAM })
    const output = run(project, process.execPath, 'program.js', join(checkout, 'agents/dicey'))
    assert.deepEqual(JSON.parse(output), { name: 'dicey', diagnostics: [], value: 42 })
  })
})
