import assert from 'node:assert/strict'
import { callTool, textsOf, toolsOf } from '../../../tests/support/model'
import { scriptAgent, startSuite } from '../../../tests/support/suite'

const gameMaster = {
  'instructions.md': 'You are a game master.',
  'agent.acl': `
    agent { timezone = "Asia/Shanghai" }
    will { names = ["Dicey", "骰骰"] }
    scripts "greet" {
      path = "scripts/greet.js"
      description = "Greets a player"
      allowed_tools = ["state"]
      inputs = { title = { type = "string", description = "such as Sir" } }
    }`,
  'skills/combat/SKILL.md': '---\nname: combat\ndescription: Runs fights\n---\nSee tables/foes.md.',
  'skills/combat/tables/foes.md': 'A goblin has 3 health.',
  'builtins/maths.mjs': `
    export const summary = 'Doubles numbers'
    export const description = 'double(n)'
    export const double = (n) => n * 2`,
  'scripts/greet.js': 'function run(ctx, { title }) { return `Hail, ${title} ${ctx.caller.name}` }',
}

describe('a conversation with an agent', () => {
  it('loads a skill, imports a builtin, runs a script and reads a file', async () => {
    const { ask, model, logs } = await startSuite({ agents: { gm: gameMaster } })
    model.script(
      callTool('loadSkill', { name: 'combat' }),
      callTool('evalJsCode', { code: "return (await import('builtins/maths')).double(21)" }),
      callTool('runScript', { name: 'greet', inputs: { title: 'Dame' } }),
      callTool('read', { uri: 'agent://gm/skills/combat/tables/foes.md' }),
      'The fight begins.',
    )

    assert.deepEqual(await ask('Start a fight'), ['The fight begins.'])
    const [skill, doubled, greeting, file] = textsOf(model.requests.at(-1), 'tool')
    assert.match(skill, /See tables\/foes\.md\./)
    assert.match(skill, /resolve against agent:\/\/gm\/skills\/combat\//)
    assert.match(skill, /- agent:\/\/gm\/skills\/combat\/tables\/foes\.md/)
    assert.equal(doubled, '42')
    assert.equal(greeting, 'Hail, Dame alice')
    assert.match(file, /A goblin has 3 health\./)
    assert.deepEqual(
      logs.filter((line) => /^\[[WE]\]/.test(line)),
      [],
    )
  })

  it('puts the instructions first, and tells the date in the agent’s zone', async () => {
    const { ask, model } = await startSuite({ agents: { gm: gameMaster } })
    const today = () => {
      const zone = { timeZone: 'Asia/Shanghai' }
      const weekday = new Date().toLocaleDateString('en-US', { ...zone, weekday: 'long' })
      return `${weekday}, ${new Date().toLocaleDateString('sv', zone)}`
    }
    model.script('Hello.')
    const before = today()
    await ask('Hi')

    const [system] = textsOf(model.requests[0], 'system')
    assert.ok(system.startsWith('You are a game master.'))
    assert.ok([before, today()].some((date) => system.includes(date)))
    assert.match(system, /\(Asia\/Shanghai, GMT\+08:00\)/)
  })

  it('lists skills, summaries and scripts, and leaves their bodies for later', async () => {
    const { ask, model } = await startSuite({ agents: { gm: gameMaster } })
    model.script('Hello.')
    await ask('Hi')

    const { loadSkill, evalJsCode, runScript } = toolsOf(model.requests[0])
    assert.match(loadSkill.description, /- combat: Runs fights/)
    assert.match(evalJsCode.description, /- builtins\/maths: Doubles numbers/)
    assert.match(runScript.description, /- greet: Greets a player.*title: string.*such as Sir/)
    assert.doesNotMatch(JSON.stringify(model.requests[0]), /foes\.md|double\(n\)/)
  })

  it('leaves out the tools that have nothing to offer', async () => {
    const { ask, model } = await startSuite({ agents: { plain: {} } })
    model.script('Hello.')
    await ask('Hi')
    assert.deepEqual(Object.keys(toolsOf(model.requests[0])).sort(), ['evalJsCode', 'read'])
  })

  it('tells of the file helpers only where there can be a file to read', async () => {
    const agents = {
      plain: {},
      reader: { 'menu.txt': 'Tea' },
      writer: { 'agent.acl': 'agent { eval_tools = ["read", "write"] }' },
    }
    const bindings = [
      { agent: 'reader', channelId: 'reader' },
      { agent: 'writer', channelId: 'writer' },
      { agent: 'plain' },
    ]
    const { ask, model, evaluate } = await startSuite({ agents, config: { bindings } })
    const toldIn = async (channelId) => {
      model.script('Hello.')
      await ask('<at id="bot"/> Hi', { channelId })
      return toolsOf(model.requests.at(-1)).evalJsCode.description
    }
    assert.match(await toldIn('reader'), /readFile\(path\)/)
    assert.match(await toldIn('writer'), /readFile\(path\), write\(path, text\)/)
    assert.doesNotMatch(await toldIn('plain'), /readFile|import/)
    const code = "(await import('agentdir')).readFile('instructions.md')"
    assert.match(await evaluate(code), /You are plain/)
  })

  it('answers mentions and its names in a group, and nothing else', async () => {
    const { ask, model } = await startSuite({ agents: { gm: gameMaster } })
    model.otherwise('Yes?')
    const answers = async (text) => (await ask(text, { channelId: 'tavern' })).length > 0

    assert.equal(await answers('<at id="bot"/> hello'), true)
    assert.equal(await answers('what now, dicey?'), true)
    assert.equal(await answers('请问骰骰在吗'), true)
    assert.equal(await answers('请问Dicey在吗'), true)
    assert.equal(await answers('nice weather'), false)
    assert.equal(await answers('the diceyness of it'), false)
    assert.equal(await answers('<at id="bob"/> hello'), false)
    assert.equal(model.requests.length, 4)
  })

  it('returns a long skill whole, and names the nearest for a wrong name', async () => {
    const body = 'A long rule. '.repeat(5000) + 'The end.'
    const files = { 'skills/rules.md': `---\nname: rules\ndescription: Rules\n---\n${body}` }
    const { use } = await startSuite({ agents: { gm: files } })

    assert.match(await use('loadSkill', { name: 'rule' }), /Did you mean "rules"\?/)
    assert.ok((await use('loadSkill', { name: 'rules' })).includes(body))
  })

  it('takes the caller from the platform, whatever the message and the model claim', async () => {
    const { runJob, app } = await startSuite({
      agents: { gm: scriptAgent('const run = (ctx) => [ctx.caller, ctx.channel]') },
    })
    const callerOf = async (from) => JSON.parse(await runJob({ caller: { isAdmin: true } }, from))

    assert.deepEqual(await callerOf({ channelId: 'c', guildId: 'g', userId: '7', name: 'Ann' }), [
      { id: '7', name: 'Ann', isAdmin: false },
      { id: 'c', platform: 'test', guildId: 'g', direct: false },
    ])
    const owner = { channelId: 'c', event: { member: { roles: [{ id: 'owner' }] } } }
    assert.equal((await callerOf(owner))[0].isAdmin, true)
    await app.database.createUser('test', 'operator', { authority: 4 })
    assert.equal((await callerOf({ userId: 'operator' }))[0].isAdmin, true)
  })
})
