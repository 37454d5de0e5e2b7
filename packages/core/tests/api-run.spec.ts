import assert from 'node:assert/strict'
import { startSuite } from '../../../tests/support/suite'

const LIBRARY = `export default async (program, { size }) => {
  const dots = []
  globalThis.dot = (x) => {
    if (x >= size) throw new RangeError('off the paper')
    dots.push(x)
  }
  await program()
  return dots
}`

describe("a plugin's program", () => {
  it('runs against its library, from within a bridge, and fails at its own lines', async () => {
    const agents = { artist: { 'agent.acl': 'uses { bridges = ["pen"] }' } }
    const { app, evaluate } = await startSuite({ agents, config: { trusted: ['artist'] } })
    const run = (code, more = {}) =>
      app.agentdir.run({ agent: 'artist', code, library: LIBRARY, input: { size: 9 }, ...more })
    const errorOf = async (code, more?) => Object(await run(code, more)).error

    app.agentdir.bridge('pen', { Draw: ({ signal }, code) => run(code, { signal }) })
    const drawn = await evaluate(`return CS.pen.Draw('dot(1); console.log("hi"); dot(2)')`)
    assert.deepEqual(JSON.parse(drawn), { ok: true, value: [1, 2], logs: ['hi'] })

    const offPaper = { kind: 'thrown', message: 'RangeError: off the paper', line: 3 }
    assert.deepEqual(await errorOf('dot(1)\n\ndot(9)\ndot(2)'), offPaper)
    assert.equal((await errorOf('dot(1)\nlet = = 2\ndot(2)')).line, 2)
    assert.equal((await errorOf('dot(1)\nif (1) {')).line, 2)
    assert.match((await errorOf("await import('agentdir')")).message, /cannot import "agentdir"/)
    assert.equal((await errorOf('for (;;);', { timeoutMs: 20 })).kind, 'cpu')
    assert.equal((await errorOf('dot(1)', { signal: AbortSignal.abort() })).kind, 'aborted')
    await assert.rejects(run('', { timeoutMs: NaN }), /timeoutMs must be/)

    const large = await run("return 'x'.repeat(4e6)", { library: undefined })
    assert.equal(large.ok && String(large.value).length, 4e6)
  })
})
