import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

/** In a process of its own, since other tests have loaded everything into this one. */
const PROBE = `
  const Module = require('node:module')
  const { Context } = require('koishi')
  const isExternal = (file) => /(external.|agentdir-)(studio|maze).lib/.test(file)
  const seen = { asked: [], workers: 0, bridges: [] }
  const load = Module._load
  Module._load = (id, parent, ...rest) => {
    if (isExternal(parent?.filename) && !id.startsWith('node:')) seen.asked.push(id)
    return load(id, parent, ...rest)
  }
  process.on('worker', () => seen.workers++)

  require('koishi-plugin-agentdir')
  require('koishi-plugin-agentdir-host')
  seen.uninvited = Object.keys(require.cache).filter(isExternal)

  const app = new Context()
  app.set('agentdir', { bridge: (name) => seen.bridges.push(name), documents: { kind() {} } })
  for (const name of ['studio', 'maze']) app.plugin(require('koishi-plugin-agentdir-' + name))
  app.start().then(() => setImmediate(() => (console.log(JSON.stringify(seen)), process.exit())))`

describe('a bot that uses neither the studio nor the maze', () => {
  it('loads none of them, and with both enabled no library of theirs and no thread', async () => {
    const { stdout } = await promisify(execFile)(process.execPath, ['-e', PROBE])
    const { uninvited, asked, workers, bridges } = JSON.parse(stdout)
    assert.deepEqual(uninvited, [])
    assert.equal(bridges.length, 4)
    // Core has loaded these. The catalogue of blocks would show as fastest-levenshtein.
    assert.deepEqual([...new Set(asked)], ['koishi', 'lru-cache'])
    assert.equal(workers, 0)
  })
})
