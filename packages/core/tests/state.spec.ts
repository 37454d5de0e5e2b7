import assert from 'node:assert/strict'
import { scriptAgent, shareSuite, startSuite } from '../../../tests/support/suite'

const agents = { keeper: { 'agent.acl': 'agent { eval_tools = ["state"] }' } }

function withState(suite) {
  const run = (code) => suite.evaluate(`const { state, tool } = await import('agentdir')\n${code}`)
  return { ...suite, run }
}

const start = async (options = {}) => withState(await startSuite({ agents, ...options }))

describe('state', () => {
  const keeper = shareSuite({ agents })

  it('keeps JSON values over a restart', async () => {
    const first = await start()
    await first.run(`await state.set("it's", { list: [1, null], text: '骰\\u0000' })
      await state.set('Gone', 1)
      await state.set('gone', 2)
      await state.delete('Gone')`)
    await first.stop()

    const { run } = await start({ baseDir: first.baseDir })
    assert.deepEqual(JSON.parse(await run('return state.list()')), {
      "it's": { list: [1, null], text: '骰\u0000' },
      gone: 2,
    })
    assert.equal(await run("return state.list('go')"), '{"gone":2}')
  })

  it('loses no update when many members act at once', async () => {
    const source = `async function run(ctx) {
      await ctx.state.increment('count')
      await ctx.state.update('names', (names = []) => [...names, ctx.caller.id])
      return [await ctx.state.get('count'), (await ctx.state.get('names')).length].join()
    }`
    const { ask } = await startSuite({
      agents: { keeper: scriptAgent(source, ['state'], 'command = "join"') },
    })
    await ask('join', { channelId: 'c' })
    const members = Array.from({ length: 18 }, (_, n) => `member-${n}`)
    await Promise.all(members.map((userId) => ask('join', { channelId: 'c', userId })))
    assert.deepEqual(await ask('join', { channelId: 'c' }), ['20,20'])
  })

  it('swaps only on the revision that was read', async () => {
    const { run } = withState(keeper())
    const code = `const swap = async (revision, value) =>
        (await tool('state', { op: 'swap', key: 'k', revision, value })).metadata
      const first = await swap(null, 1)
      const stale = await swap(null, 2)
      const fresh = await swap(first.revision, 3)
      return [first, stale, fresh].map(({ swapped, value }) => [swapped, value])`
    assert.equal(await run(code), '[[true,1],[false,1],[true,3]]')
  })

  it('refuses what would lose data, and keeps the old value', async () => {
    const { run } = withState(keeper())
    await run("await state.set('k', 'old')")
    assert.match(await run("await state.update('k', () => {})"), /no value to store/)
    assert.match(await run("await state.increment('k')"), /does not hold a number/)
    assert.match(await run("await state.set('k', 'x'.repeat(40000))"), /may have 32768 bytes/)
    assert.equal(await run("return state.get('k')"), 'old')
  })

  it('has one quota for a channel and its members', async () => {
    const { run } = withState(keeper())
    const fill = "for (let n = 0; n < 131; n++) await state.set('k' + n, 'x'.repeat(32000))"
    const more = "await state.set('k', 'x'.repeat(32000), { scope: 'member' }); return 'stored'"
    assert.equal(await run(fill), '(no return value)')
    assert.match(await run(more), /state is full/)
    assert.equal(await run(`await state.delete('k0'); ${more}`), 'stored')
  })
})
