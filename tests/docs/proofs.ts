import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { loadDirectory } from '@agentdir/directory'
import { testDirectory } from 'koishi-plugin-agentdir'
import { startStudio as startBuilds } from '../../external/studio/tests/build-support'
import { startStudio as startSkins } from '../../external/studio/tests/skin-studio'
import { fixtureProgram } from '../../packages/core/tests/fixtures/mcp'
import { type Files, tempFolder } from '../support/files'
import { listen } from '../support/site'
import { scriptAgent, startSuite, type SuiteOptions } from '../support/suite'
import { replays } from './conversation'
import { modelReads } from './messages'
import { manifestOf, ROOT } from './pages'

type Proof = (code: string) => unknown

function start(agent: Files, load?: SuiteOptions['load']) {
  return startSuite({ agents: { agent }, config: { trusted: ['agent'] }, load })
}

/** An agent whose script is `statements`, with further blocks in its agent.acl. */
function agentDoing(statements: string, tool: string, acl = '') {
  const files = scriptAgent(`async function run(ctx) {\n${statements}\n}`, [tool])
  return { ...files, 'agent.acl': `${files['agent.acl']}\n${acl}` }
}

async function passes(test: string, agent: Files) {
  const folder = tempFolder({ 'instructions.md': 'Be brief.', 'tests/a.yml': test, ...agent })
  const report = await testDirectory(folder)
  assert.ok(report.passed, JSON.stringify(report, null, 2))
}

function folderExists(tree: string) {
  const [folder, ...entries] = tree.split('\n').map((line) => line.trim().split(' ')[0])
  for (const entry of entries) assert.ok(existsSync(join(ROOT, folder, entry)), entry)
}

const DICEY = Object.fromEntries(
  ['agent.acl', 'builtins/dice.mjs', 'scripts/roll.js', 'scripts/journal.js'].map((path) => [
    path,
    readFileSync(join(ROOT, 'agents/dicey', path)),
  ]),
)

/** For the examples that need a setting of their own, by place. Each gets the example's text, and its translation. */
export const PROOFS: Record<string, Proof> = {
  'README.md#agentdir': (chat) => replays(chat, 'dicey'),
  'README.zh-CN.md#agentdir': (chat) => replays(chat, 'guild'),
  'README.md#an-agent-is-a-folder': folderExists,
  'README.zh-CN.md#智能体就是文件夹': folderExists,

  async 'docs/reference/folder.md#skills'(skill) {
    const folder = tempFolder({ 'instructions.md': 'Be brief.', 'skills/a.md': skill })
    const { agent, diagnostics } = await loadDirectory(folder)
    assert.deepEqual([agent.skills.map(({ name }) => name), diagnostics], [['combat'], []])
  },

  async 'docs/reference/scripts.md#builtins'(builtin) {
    const { evaluate } = await start({ 'builtins/units.js': builtin })
    assert.equal(await evaluate(`(await import('builtins/units')).miles(1.609344)`), '1')
  },

  async 'docs/reference/scripts.md#scripts'(script) {
    const { runJob } = await start(scriptAgent(script))
    await runJob({ item: 'apple' })
    assert.equal(await runJob({ item: 'apple' }), 'alice now has 2 × apple')
  },

  async 'docs/reference/scripts.md#state'(code) {
    const { runJob } = await start(agentDoing(`${code}\nreturn ctx.state.list()`, 'state'))
    assert.deepEqual(JSON.parse(await runJob()), { scene: { place: 'ferry' }, party: ['alice'] })
  },

  async 'docs/reference/scripts.md#http'(code) {
    const heard: string[] = []
    const server = createServer(async (request, response) => {
      heard.push(`${request.method} ${request.url} ${await text(request)}`.trim())
      response.end('fine')
    })
    const host = await listen(server)

    const local = code.replace(/https?:\/\/[^/']+/g, `http://${host}`)
    const agent = agentDoing(`${local}\nreturn status + body`, 'http', `http "${host}" {}`)
    assert.equal(await (await start(agent)).runJob(), '200fine')
    assert.deepEqual(heard, ['GET /v1/status', 'POST /v1/notes {"text":"hello"}'])
  },

  async 'docs/reference/scripts.md#koishi-commands'(code) {
    const agent = agentDoing(`${code}\nreturn text`, 'command', 'uses { commands = ["weather"] }')
    const { runJob } = await start(agent, (app) => {
      app
        .command('weather <city> <days:number>')
        .option('celsius', '-c')
        .action(({ options }, city, days) => `${city} ${days} ${options.celsius}`)
    })
    assert.equal(await runJob(), 'Hangzhou 3 true')
  },

  async 'docs/reference/scripts.md#bridges'(code) {
    const statements = `${code}\nreturn [metadata.value, position]`
    const { app, runJob } = await start(
      agentDoing(statements, 'maze', 'uses { bridges = ["maze"] }'),
    )
    let y = 0
    app.agentdir.bridge('maze', { Move: (_call, _direction, steps: number) => (y += steps) })
    assert.deepEqual(JSON.parse(await runJob()), [2, 4])
  },

  async 'docs/reference/scripts.md#calling-tools'(code) {
    const { evaluate } = await start({ 'agent.acl': fixtureProgram().block('notes') })
    assert.match(await evaluate(code), /echo\(/)
  },

  async 'docs/knowledge.md#lore-files-that-a-key-brings-in'(file) {
    const { ask, model } = await start({ 'instructions.md': 'Hum.', 'knowledge/tower.md': file })
    model.script('Yes.')
    await ask('灯塔还亮着吗')
    assert.match(JSON.stringify(model.requests[0].messages), /dark since the storm|再没亮过/)
  },

  async 'docs/knowledge.md#from-code'(script) {
    const faq = { 'knowledge/faq.md': '# Raids\n\nRaids start at eight.' }
    const { runJob } = await start({ ...scriptAgent(script, ['search']), ...faq })
    assert.match(await runJob({ question: 'raid' }), /at eight\.\n\(.*faq\.md\)/)
    assert.match(await runJob({ question: 'lunch' }), /^(Nothing found\.|没有找到。)$/)
  },

  async 'docs/groups.md#greet-newcomers'(script) {
    const steps = [
      {
        run: 'job',
        inputs: { members: [{ id: 'bob' }] },
        expect: { returns: ['/Welcome!|欢迎！/', 'bob'] },
      },
    ]
    await passes(JSON.stringify({ steps }), scriptAgent(script))
  },

  async 'docs/groups.md#screen-people-who-ask-to-join'(script) {
    const outcomes = { 'creeper 苦力怕': 'approved', ' ': 'declined', zombie: 'left' }
    const steps = Object.entries(outcomes).map(([answer, joinRequest]) => ({
      event: 'join-request',
      answer,
      expect: { joinRequest },
    }))
    const files = scriptAgent(script)
    files['agent.acl'] += '\nevents "join-request" { script = "job" }'
    await passes(JSON.stringify({ steps }), files)
  },

  async 'docs/reference/collaboration.md#documents'(message) {
    const change = `await ctx.document.change('house', 3, 'with a roof')`
    const { ask, runJob } = await start(agentDoing(change, 'document'))
    for (const [revision, content] of ['floor', 'walls', 'the tower'].entries()) {
      await ask(`agentdir.document.set house ${revision} ${content}`)
    }
    await ask('agentdir.undo', { name: 'Ally' })
    const error = await runJob()
    assert.ok(error.includes(message.replace('\n', ' ')), error)
  },

  async 'docs/reference/collaboration.md#in-scripts'(script) {
    const { ask, runJob } = await start(scriptAgent(script, ['document']))
    await runJob({ item: 'tea' })
    await runJob({ item: 'rice' })
    assert.match((await ask('agentdir.document shopping')).join(), /"tea",\s*"rice"/)
  },

  'docs/reference/settings.md#what-the-model-reads': modelReads,

  'docs/reference/testing.md#testing-an-agent': (test) => passes(test, DICEY),
  'docs/reference/testing.md#in-the-middle-of-a-turn': (test) =>
    passes(test, { 'agent.acl': 'collaboration {}' }),
  'docs/reference/testing.md#plugins': (json) =>
    assert.deepEqual(JSON.parse(json), { agentdir: manifestOf('external/maze').agentdir }),

  async 'external/studio/README.md#programs'(code) {
    const { call, say } = await startBuilds()
    assert.equal((await call('runProgram', { revision: 0, code })).revision, 1)
    assert.match(await say('studio.parts'), /house\/roof/)
  },

  async 'external/studio/SKINS.md#the-bridge'(code) {
    const { evaluate } = await startSkins()
    assert.match(await evaluate(code), /"revision":\s*1/)
  },
}
