import assert from 'node:assert/strict'
import { INNER_TOOLS, MODEL_TOOLS } from '@agentdir/directory'
import { estimateTokens } from '@agentdir/kit'
import { inspectDirectory } from 'koishi-plugin-agentdir'
import { join } from 'node:path'
import { textsOf, toolsOf } from '../../../tests/support/model'
import { scriptAgent, startSuite } from '../../../tests/support/suite'

const FIRST_INNER_TOOLS = 'read grep glob ls search write edit state document http command'

/** A script that tells which of the tools in its input exist for it. */
const PROBE = `async function run(ctx, { names }) {
  const exists = (name) => ctx.tool(name).then(() => true, (error) => !/there is no tool/.test(error))
  const found = await Promise.all(names.map(exists))
  return names.filter((_, index) => found[index]).sort().join(' ')
}`

describe("core's features", () => {
  it('give the model the tools that the blocks name, and the check knows their cost', async () => {
    const files = scriptAgent('const run = () => 1')
    const all = {
      ...files,
      'agent.acl': `${files['agent.acl']}\nmemory {}\nreminders {}\ncollaboration {}\nhistory {}\nweb {}\nmoderation {}\nhandoff {}\ndraw {}`,
      'skills/dice.md': '---\ndescription: Dice.\n---\nRoll.',
      'knowledge/faq.md': 'Raids start at eight.',
    }
    const { ask, model, root } = await startSuite({ agents: { all } })
    model.script('Hello.')
    await ask('hi')

    const offered = Object.keys(toolsOf(model.requests[0])).filter((name) => name !== 'read')
    assert.deepEqual(offered.toSorted(), MODEL_TOOLS.toSorted())
    const { promptTokens } = await inspectDirectory(join(root, 'all'))
    assert.deepEqual(Object.keys(promptTokens.tools), offered)
  })

  it('add rules to the prompt, which the console and the check count', async () => {
    const all = {
      'agent.acl': 'replies { bubbles = true }\ncollaboration {}',
      'knowledge/oath.md': `---\nconstant: true\n---\n${'The lamp stays lit. '.repeat(20)}`,
      'stickers/wave.gif': 'GIF89a',
    }
    const { app, ask, model, root } = await startSuite({ agents: { all } })
    model.script('Hello.')
    await ask('hi')

    // The host's own text follows the date.
    const [sent] = /^[^]*Today is .*/.exec(textsOf(model.requests[0], 'system').join())
    for (const rule of [/lamp/, /postUpdate/, /sticker/, /as people chat/]) assert.match(sent, rule)
    const { promptTokens } = await app.agentdir.status.agent('all')
    const { total, tools } = promptTokens
    const counted = Object.values(tools).reduce((rest, tokens) => rest - tokens, total)
    assert.ok(Math.abs(counted - estimateTokens(sent)) <= 2, `${counted} for ${sent}`)
    assert.deepEqual((await inspectDirectory(join(root, 'all'))).promptTokens, promptTokens)
  })

  it('cost nothing in the check where the agent lacks their block', async () => {
    const asking = (tools) => ({ 'agent.acl': `agent { eval_tools = ${JSON.stringify(tools)} }` })
    const { root } = await startSuite({
      agents: { few: asking(['state']), more: asking(['state', 'group.*']) },
    })
    const costOf = async (name) => (await inspectDirectory(join(root, name))).promptTokens.tools
    assert.deepEqual(await costOf('more'), await costOf('few'))
  })

  it('give a script that may call "*" no inner tool that its agent has not asked for', async () => {
    const { runJob } = await startSuite({ agents: { plain: scriptAgent(PROBE, ['*']) } })
    const found = await runJob({ names: [...INNER_TOOLS, 'nothing'] })
    assert.deepEqual(found.split(' '), FIRST_INNER_TOOLS.split(' ').sort())
  })

  it("leave an inner tool's name to the agent's own script or bridge", async () => {
    const caller = scriptAgent(
      `const run = async (ctx) => (await ctx.tool('document.read', { op: 'list' })).output`,
      ['document.read'],
    )
    const adding = (acl) => ({ ...caller, 'agent.acl': `${caller['agent.acl']}\n${acl}` })
    const agents = {
      plain: caller,
      scripted: {
        ...adding('scripts "document.read" { path = "own.js"  allowed_tools = ["ls"] }'),
        'own.js': `const run = () => 'from the script'`,
      },
      bridged: adding('uses { bridges = ["document"] }'),
    }
    const bindings = Object.keys(agents).map((agent) => ({ agent, channelId: agent }))
    const { app, runJob } = await startSuite({ agents, config: { bindings, trusted: ['bridged'] } })
    app.agentdir.bridge('document', { read: () => 'from the bridge' })

    assert.equal(await runJob({}, { channelId: 'plain' }), '{"documents":[]}')
    assert.equal(await runJob({}, { channelId: 'scripted' }), 'from the script')
    assert.equal(await runJob({}, { channelId: 'bridged' }), 'from the bridge')
  })

  it('are plugins of their own, which go with core', async () => {
    const { app, fork } = await startSuite({ agents: { plain: {} } })
    const features = () =>
      [...app.registry.values()].filter(({ name }) => name?.startsWith('agentdir/'))
    assert.ok(features().some(({ name }) => name === 'agentdir/reminders'))
    assert.ok(app.$commander.get('agentdir.reminders'))

    fork.dispose()
    assert.deepEqual(features(), [])
    assert.equal(app.$commander.get('agentdir.reminders'), undefined)
  })
})
