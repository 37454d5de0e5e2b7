import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { startBot } from './command'

const ROOT = join(__dirname, '../../..')

/** Has each process tell of itself as it ends. The debugger knows ES modules too. */
const PROBE = `
  if (require('node:worker_threads').isMainThread) process.on('exit', () => {
    const scripts = []
    const session = new (require('node:inspector').Session)()
    session.connect()
    session.on('Debugger.scriptParsed', ({ params }) => scripts.push(params.url))
    session.post('Debugger.enable')
    session.disconnect()
    const heapLimit = require('node:v8').getHeapStatistics().heap_size_limit
    const report = { scripts, heapLimit, threshold: process.env.MALLOC_MMAP_THRESHOLD_ }
    const file = __dirname + (process.send ? '/bot.json' : '/supervisor.json')
    require('node:fs').writeFileSync(file, JSON.stringify(report))
  })`

const read = (...path: string[]) => readFileSync(join(...path), 'utf8')

async function startAndStop({ NODE_OPTIONS = '', ...others }: Record<string, string> = {}) {
  const folder = tempFolder()
  writeFiles(folder, { 'probe.js': PROBE })
  const probe = JSON.stringify(join(folder, 'probe.js'))
  const env = { ...others, NODE_OPTIONS: `${NODE_OPTIONS} --require ${probe}` }
  await (await startBot(join(folder, 'bot'), { env })).stop()
  const reportOf = (name: string) => JSON.parse(read(folder, `${name}.json`))
  return { bot: reportOf('bot'), supervisor: reportOf('supervisor') }
}

/** Those of our dependencies that the scripts belong to, without Koishi and its plugins. */
function librariesOf(scripts: string[]) {
  return Object.keys(JSON.parse(read(ROOT, 'package.json')).dependencies)
    .filter((name) => !name.includes('koishi'))
    .filter((name) => scripts.some((url) => url.includes(`/node_modules/${name}/`)))
}

describe('the memory of an idle bot', () => {
  it('holds no library that can wait for its first use', async () => {
    const { bot, supervisor } = await startAndStop()
    assert.deepEqual(librariesOf(supervisor.scripts), ['commander', 'ipaddr.js'])
    // What reads the example agent, and what any reply needs.
    assert.deepEqual(librariesOf(bot.scripts), [
      '@ai-sdk/provider',
      '@ai-sdk/provider-utils',
      '@minatojs/sql.js',
      'acorn',
      'chokidar',
      'croner',
      'fastest-levenshtein',
      'gray-matter',
      'ipaddr.js',
      'js-yaml',
      'lru-cache',
      'marked',
      'p-limit',
      'whatwg-encoding',
      'zod',
    ])
    assert.ok(bot.heapLimit < supervisor.heapLimit, 'its young generation is smaller than usual')
    assert.equal(bot.threshold, '32768')
  })

  it("follows the operator's own settings", async () => {
    const env = { NODE_OPTIONS: '--max_semi_space_size=8', MALLOC_MMAP_THRESHOLD_: '65536' }
    const { bot, supervisor } = await startAndStop(env)
    assert.equal(bot.heapLimit, supervisor.heapLimit)
    assert.equal(bot.threshold, '65536')
  })

  it('keeps our bundles at one byte a character', () => {
    for (const name of ['core', 'host', 'console', 'cli']) {
      assert.equal(
        /[\u0100-\uffff]/.exec(read(ROOT, 'packages', name, 'lib/index.js'))?.[0],
        undefined,
      )
    }
  })
})
