import assert from 'node:assert/strict'
import { createSandbox, errorOf, request, valueOf } from './support'

const COUNTER = { file: 'counter', code: 'let count = 0; export const next = () => ++count' }

const LITTER = `globalThis.left = 'secret'.repeat(1000)
  Array.prototype.left = console.left = JSON.stringify.left = 1
  Math.random()
  console.count()
  ;(await import('counter')).next()
  setTimeout(() => callSync('late'))
  Promise.resolve().then(() => 0).then(() => 0).then(() => (globalThis.left = 1));`

const LOOK = `console.count()
  await sleep(1)
  const found = [globalThis.left, [].left, console.left, JSON.stringify.left].filter(Boolean)
  return { found, count: (await import('counter')).next(), roll: Math.random() }`

describe('a thread that runs again', () => {
  it('starts from the same state with new random numbers, however the last run ended', async () => {
    const sandbox = createSandbox({ workers: 1, modules: [COUNTER] })
    const endings = [
      'return 1',
      'throw new Error()',
      'const dive = () => dive() + 1; dive()',
      'await call("refused")',
      'globalThis.big = new Uint8Array(6e6).fill(7)',
      'globalThis.big = new Uint8Array(30e6)',
      'globalThis.big = new Uint8Array(100e6)',
      'for (;;);',
    ]
    const rolls = new Set()
    for (const ending of endings) {
      await sandbox.run(request(LITTER + ending, { limits: { cpuMs: 100 } }))
      const result = await sandbox.run(request(LOOK))
      const { roll, ...state } = valueOf(result) as { roll: number }
      assert.deepEqual([state, result.logs], [{ found: [], count: 1 }, ['default: 1']], ending)
      rolls.add(roll)
    }
    assert.equal(rolls.size, endings.length)
  })

  it('does not lend a run the memory that the last one was allowed', async () => {
    const sandbox = createSandbox({ workers: 1 })
    const code = 'return new Uint8Array(30e6).length'
    assert.equal(valueOf(await sandbox.run(request(code))), 30e6)
    const limits = { memoryBytes: 16 * 1024 * 1024 }
    assert.equal(errorOf(await sandbox.run(request(code, { limits }))).kind, 'memory')
  })
})
