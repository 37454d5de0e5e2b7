import assert from 'node:assert/strict'
import { bundleDependencies as PLUGINS, name } from '../../package.json'
import { checkout, LIBRARIES, run } from './support'

/** The other files of this folder install these outside the checkout, and use them. */
const TRIED = [name, ...PLUGINS, ...LIBRARIES]

function packedBy(command: string): string[] {
  const flags = command.split(' ').slice(2)
  const json = run(checkout, 'npm', 'pack', ...flags, '--dry-run', '--ignore-scripts', '--json')
  return JSON.parse(json).map((tarball: { name: string }) => tarball.name)
}

describe('the `npm pack` commands of the manual', () => {
  it('pack every package that works by itself, and no other', () => {
    const found = run(checkout, 'git', 'grep', '-ho', 'npm pack[^`]*', '--', '*.md')
    const commands = new Set(found.trim().split('\n'))
    assert.deepEqual(new Set([...commands].flatMap(packedBy)), new Set(TRIED))
  })
})
