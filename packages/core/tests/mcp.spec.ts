import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterTest } from '../../../tests/support/cleanup'
import { textsOf, toolsOf } from '../../../tests/support/model'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'
import { fixtureProgram, using } from './fixtures/mcp'

const JOB = scriptAgent(
  'const run = async (ctx, { tool, input }) => (await ctx.tool(tool, input)).output',
  ['mcp__notes'],
)

async function start(acl: string, { trusted = ['gm'], files = {} } = {}) {
  const gm = { ...JOB, ...files, 'agent.acl': `${acl}\n${JOB['agent.acl']}` }
  const suite = await startSuite({ agents: { gm }, config: { trusted } })
  return {
    ...suite,
    notes: (expression: string, from?) => suite.evaluate(using('notes', expression), from),
    states: () => suite.app.agentdir.mcpStatus('gm').map(({ state }) => state),
  }
}

describe('MCP servers', () => {
  it('are modules and inner tools, on one process that lasts from first use to a reload', async () => {
    const program = fixtureProgram()
    const builtin = `import * as notes from 'mcp/notes'
      export const summary = 'Shouts', shout = () => notes.echo({ text: 'HEY' })`
    const { notes, runJob, ask, model, evaluate, operate } = await start(program.block('notes'), {
      files: { 'builtins/loud.mjs': builtin },
    })
    model.script('Hello.')
    await ask('Hi')
    assert.match(toolsOf(model.requests[0]).evalJsCode.description, /Shouts\n- mcp\/notes: /)
    assert.deepEqual(program.pids(), [])

    assert.match(
      await notes('m.description'),
      /odd_shapes\({ tags\?: Array<unknown>, limit\?: null \| integer }\): Promise<string>\nDoes odd.shapes/,
    )
    assert.equal(await notes('[await m.count(), await m.then_()]'), '["1","then"]')
    assert.equal(await notes('m.count()', { channelId: 'group' }), '2')
    assert.equal(await runJob({ tool: 'mcp__notes__count' }), '3')
    assert.equal(await evaluate("return (await import('builtins/loud')).shout()"), 'HEY')
    assert.match(await notes('m.delete()'), /"delete" failed: nothing to delete\nUsage: /)
    assert.match(await runJob({ tool: 'mcp__notes__ecko' }), /Did you mean "echo"/)
    assert.match(await notes('m.picture()'), /<img src="artifact:/)
    await notes('m.grow()')
    assert.equal(await notes('m.grown()'), 'new')
    assert.equal(program.pids().length, 2)

    for (const command of ['agentdir.reload gm', 'agentdir.reload']) {
      await operate(command)
      await until(() => program.alive().length === 0)
      assert.equal(await notes('m.count()'), '1')
    }
  })

  it('run in the agent’s folder with only what was granted, and tell no secret', async () => {
    Object.assign(process.env, { MCP_TEST_GIVEN: 'hunter22', MCP_TEST_KEPT: 'kept' })
    afterTest(() => ['GIVEN', 'KEPT'].forEach((name) => delete process.env[`MCP_TEST_${name}`]))
    const env = 'env = { TOKEN = env("MCP_TEST_GIVEN"), NONE = env("MCP_TEST_UNSET") }'
    const { notes, root } = await start(fixtureProgram().block('notes', env))
    const seen = JSON.parse(await notes('m.surroundings()'))
    assert.equal(seen.cwd, join(root, 'gm'))
    assert.equal(seen.env.TOKEN, '[redacted]')
    assert.ok(seen.env.PATH)
    assert.ok(!('MCP_TEST_KEPT' in seen.env) && !('NONE' in seen.env))
    assert.equal(await notes("(await m.surroundings()).includes('hunter' + 22)"), 'false')
  })

  it('are up to date by the time that a plugin, however early it loaded, hears of a change', async () => {
    const program = fixtureProgram()
    const heard: string[] = []
    const { app, operate } = await startSuite({
      agents: { gm: { ...JOB, 'agent.acl': program.block('notes') } },
      load(ctx) {
        const note = () =>
          heard.push(...(ctx.get('agentdir')?.mcpStatus('gm') ?? []).map(({ state }) => state))
        ctx.on('agentdir/agent-updated', note)
        ctx.on('agentdir/changed', (topic) => topic === 'grants' && note())
      },
    })
    await operate('agentdir.approve gm')
    assert.equal(app.agentdir.mcpStatus('gm')[0].state, 'idle')
    assert.deepEqual([...new Set(heard)], ['idle'])
  })

  it('end with their whole tree on a change, a withdrawal, a removal and dispose', async () => {
    const program = fixtureProgram('stubborn')
    const { notes, edit, operate, root } = await start(program.block('notes'), { trusted: [] })
    assert.match(await notes('1'), /awaiting the operator's approval/)
    assert.match(await operate('agentdir.status'), /notes: awaiting approval|notes：等待批准/)
    await operate('agentdir.approve')
    assert.equal(await notes('m.count()'), '1')
    await edit('gm', { 'instructions.md': 'You are a pirate.' })
    assert.equal(await notes('m.count()'), '2')

    await edit('gm', { 'agent.acl': program.block('notes', 'tool_timeout_secs = 50') })
    assert.match(await notes('1'), /awaiting the operator's approval/)
    await operate('agentdir.approve')
    assert.equal(await notes('m.count()'), '1')
    await operate('agentdir.revoke')
    await until(() => program.alive().length === 0)

    await operate('agentdir.approve')
    assert.equal(await notes('m.count()'), '1')
    await edit('gm', () => rmSync(join(root, 'gm'), { recursive: true }))
    await until(() => program.alive().length === 0)

    const second = await start(program.block('notes'))
    await second.notes('m.count()')
    assert.equal(program.alive().length, 2)
    second.fork.dispose()
    await until(() => program.alive().length === 0)
  })

  it('are shown as unavailable when missing or mute, and hold up no reply', async () => {
    const mute = fixtureProgram('mute')
    const { evaluate, ask, model, operate, states } = await start(
      `mcp_servers "gone" { command = "agentdir-no-such-command" }
      ${mute.block('mute', 'tool_timeout_secs = 1')}
      ${mute.block('slow', 'direct = ["echo"]  tool_timeout_secs = 600')}`,
    )
    assert.match(await evaluate(using('gone', '1')), /"gone" is unavailable/)
    assert.match(await evaluate(using('mute', '1')), /"mute" is unavailable/)
    model.script('Hello.')
    assert.deepEqual(await ask('Hi'), ['Hello.'])
    assert.match(
      textsOf(model.requests.at(-1), 'system').join(),
      /gone is unavailable.*\n.*mute is unavailable.*\n.*slow is still starting/,
    )
    assert.deepEqual(states(), ['unavailable', 'unavailable', 'starting'])
    assert.match(await operate('agentdir.status'), /agentdir-no-such-command.*\n.*within 1 s/)
  })

  it('keep their own time limit, whatever that of the calling code is', async () => {
    const block = fixtureProgram().block('notes', 'direct = "echo"  tool_timeout_secs = 2')
    const { use, runJob, notes, states } = await start(block)
    await until(() => states()[0] === 'connected')
    // On a busy machine, starting the sandbox's thread could use up the code's one second.
    await notes('1')
    const code = using('notes', 'm.wait({ ms: 1100 })')
    assert.equal(await use('evalJsCode', { code, timeout: 1 }), 'waited')
    const late = await runJob({ tool: 'mcp__notes__wait', input: { ms: 50_000 } })
    assert.match(late, /timed out after 2 s/)
    assert.equal(await notes('m.cancelled()'), '1')
  })

  it('obey permissions and eval_tools by every way in', async () => {
    const { use, runJob, notes, states, ledger, operate, model } = await start(
      `${fixtureProgram().block('notes', 'direct = ["odd*", "mcp__notes__count"]')}
      agent { eval_tools = ["mcp__notes__odd.shapes"] }
      permissions "mcp__notes__odd.shapes" { who = "admin" }`,
    )
    await until(() => states()[0] === 'connected')
    const member = { channelId: 'group' }
    assert.equal(await notes('Object.keys(m)'), '["description","odd_shapes"]')
    const offered = Object.keys(toolsOf(model.requests[0])).filter((name) => /^mcp/.test(name))
    assert.match(offered.join(), /^mcp__notes__count,mcp__notes__odd_shapes_\w{8}$/)

    assert.match(await use(offered[1], {}, member), /no permission/)
    assert.match(await notes('m.odd_shapes()', member), /no permission/)
    assert.match(await runJob({ tool: 'mcp__notes__odd.shapes' }, member), /no permission/)
    const records = JSON.stringify(await ledger('turn', 4))
    assert.equal(records.match(/(?<!input":{|inputs":{)"tool":"mcp__notes__odd.shapes"/g).length, 3)
    assert.match(await operate('agentdir.status'), /notes.*12/)
  })
})
