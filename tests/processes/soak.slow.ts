import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

describe('a small soak', () => {
  it('breaks no rule', () => {
    const args = ['--expose-gc', '--require', 'tsx/cjs', 'bench/soak/index.ts', '1000']
    const options = { cwd: join(__dirname, '../..'), encoding: 'utf8', timeout: 600_000 } as const
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options)
    assert.equal(status, 0, stdout + stderr)
    assert.match(stdout, /\d{3} {2}messages: answered once/)
  })
})
