import assert from 'node:assert/strict'
import { PNG, scriptAgent, startSuite } from '../../../tests/support/suite'

const caller = { id: 'console:1', name: 'admin', isAdmin: true, authority: 5 }

const COUNTER = `async function run(ctx, { by }) {
  console.log('counting')
  if (by < 0) throw new Error('only upwards')
  const { output } = await ctx.tool('state', { op: 'increment', key: 'n', scope: 'agent', by })
  return { text: output, image: { base64: '${PNG}' } }
}`

describe('ctx.agentdir.trial', () => {
  it("shows what a trigger's script would post", async () => {
    const helper = scriptAgent("const run = () => 'pong'")
    helper['agent.acl'] += '\ntriggers "ping" { keywords = ["ping"]\nscript = "job" }'
    const { app } = await startSuite({ agents: { helper } })
    assert.equal((await app.agentdir.trial.script('helper', 'job', {}, { caller })).post, 'pong')
  })

  it('runs scripts, code and tests apart from every real channel', async () => {
    const attributes = 'command = "count"\ninputs = { by = { type = "integer", default = 1 } }'
    const helper = {
      ...scriptAgent(COUNTER, ['state'], attributes),
      'tests/a.yml': 'steps:\n  - say: count\n    expect: { replies: seven }',
    }
    const { app, ask, ledger, model } = await startSuite({ agents: { helper } })
    const { trial } = app.agentdir
    const count = (inputs) => trial.script('helper', 'job', inputs, { caller })
    assert.equal((await trial.offer('helper')).scripts[0].inputs[0].name, 'by')

    const { outcome, post, logs, images, turn } = await count({ by: 5 })
    assert.deepEqual([outcome, post, logs], ['ok', '5', ['counting']])
    assert.deepEqual(images, [`data:image/png;base64,${PNG}`])
    const [record] = await ledger('turn')
    assert.deepEqual([record.id, record.calls[0].calls[0].tool], [turn, 'state'])
    assert.match((await ask('count')).join(), /^1/)
    assert.equal((await count({})).post, '6')

    const failed = await count({ by: -1 })
    assert.deepEqual(
      [failed.place, failed.logs],
      [{ file: 'scripts/job.js', line: 3 }, ['counting']],
    )
    assert.match((await count({ by: 'x' })).output, /integer/)
    await assert.rejects(trial.script('helper', 'other', {}, { caller }), { code: 'no-script' })

    assert.equal((await trial.code('helper', 'return 6 * 7', { caller })).output, '42')
    const write = "await (await import('agentdir')).state.set('n', 0)"
    assert.equal((await trial.code('helper', write, { caller })).outcome, 'refused')

    const { failure } = (await trial.tests('helper', 'zh-CN')).tests[0].runs[0]
    assert.equal(failure.line, 3)
    assert.match(failure.message, /\p{Script=Han}/u)
    assert.equal(model.requests.length, 0)
  })

  it('puts a confirmation to whoever tries, with no binding and no chat', async () => {
    const helper = scriptAgent('function run() { return "ran" }')
    helper['agent.acl'] += '\npermissions "job" { confirm = true }'
    const { app, bot } = await startSuite({ agents: { helper }, config: { bindings: [] } })
    const outcomeWith = async (options) =>
      (await app.agentdir.trial.script('helper', 'job', {}, { caller, ...options })).outcome

    assert.equal(await outcomeWith({}), 'refused')
    assert.equal(await outcomeWith({ confirm: async () => false }), 'refused')
    assert.equal(await outcomeWith({ confirm: async ({ tool }) => tool === 'job' }), 'ok')
    const stopper = new AbortController()
    const confirm = () => new Promise(() => stopper.abort())
    assert.equal(await outcomeWith({ confirm, signal: stopper.signal }), 'stopped')
    assert.deepEqual(bot.sent, [])
  })
})
