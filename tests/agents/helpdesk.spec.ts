import assert from 'node:assert/strict'
import { join } from 'node:path'
import { testDirectory } from 'koishi-plugin-agentdir'

describe('the example agent helpdesk', () => {
  // Each test in the folder has a bot of its own.
  it('passes the tests in its folder', async () => {
    const { passed, diagnostics, tests } = await testDirectory(
      join(__dirname, '../../agents/helpdesk'),
    )
    const failures = tests.map(({ file, runs }) => [file, runs[0].failure])
    assert.ok(passed, JSON.stringify([diagnostics, failures]))
  }).timeout('3m')
})
