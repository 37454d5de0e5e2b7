import assert from 'node:assert/strict'
import { testDirectory } from 'koishi-plugin-agentdir'
import { agentdir, CHINESE, launch, modelEnv } from './command'
import { tempFolder } from '../../../tests/support/files'
import { callTool, startModel } from '../../../tests/support/model'

const AGENT = {
  'instructions.md': 'You count things.',
  'morning.md': 'Say good morning.',
  'agent.acl': `agent {
  timezone = "Asia/Shanghai"
}
reminders {}
scripts "count" {
  path          = "scripts/count.js"
  description   = "Count"
  allowed_tools = ["state"]
  command       = "count"
}
scripts "wipe" {
  path          = "scripts/wipe.js"
  description   = "Wipe"
  allowed_tools = ["state"]
}
permissions "wipe" {
  who     = "admin"
  confirm = true
}
schedules "daily" {
  cron   = "0 9 * * *"
  prompt = "morning.md"
}`,
  'scripts/count.js': `async function run(ctx) {
    return 'count ' + (await ctx.tool('state', { op: 'increment', key: 'runs' })).output
  }`,
  'scripts/wipe.js': `function run() { return 'wiped' }`,
}
const WIPE = "say: '@bot wipe', model: [{ call: runScript, input: { name: wipe } }, { say: Over }]"
const COUNT = `steps:
  - say: '@bot one more'
    model: [{ call: runScript, input: { name: count } }, { say: Counted }]
    expect: { calls: { tool: count, returns: count 1 } }`

/** The failure of each conversation, which is given as its steps. */
async function failuresOf(conversations: string[][], files = {}) {
  const tests = conversations.map((steps, index) => [
    `tests/${String(index).padStart(2, '0')}.yml`,
    `speakers: { boss: { role: admin } }\nsteps:\n${steps.map((it) => `  - { ${it} }\n`).join('')}`,
  ])
  const report = await testDirectory(
    tempFolder({ ...AGENT, ...files, ...Object.fromEntries(tests) }),
  )
  assert.deepEqual(report.diagnostics, [])
  return report.tests.map(({ runs }) => runs[0].failure)
}

describe('agentdir test', () => {
  it('plays commands, permissions, confirmations, schedules and reminders', async () => {
    const failures = await failuresOf([
      ['say: count, expect: { replies: count 1 }', 'run: count, expect: { returns: count 2 }'],
      [
        `${WIPE}, expect: { refused: wipe }`,
        `from: boss, ${WIPE}, expect: { confirms: wipe }`,
        "say: 'yes', expect: { silent: true }",
        "from: boss, say: 'yes', expect: { calls: { tool: wipe, returns: wiped }, replies: Over }",
        `from: boss, ${WIPE}, expect: { confirms: wipe }`,
        'wait: 2m, expect: { refused: wipe }',
      ],
      [
        "say: '@bot remind me', model: [{ call: reminder, input: { when: 30m, text: tea } }], expect: { calls: reminder }",
        'wait: 29m, expect: { silent: true }',
        'wait: 1m, expect: { replies: tea }',
        'wait: 24h, model: [{ say: Morning }], expect: { fires: daily, replies: Morning }',
        "eval: 'return new Date().toISOString()', expect: { returns: '2026-01-06T04:30' }",
      ],
    ])
    assert.deepEqual(failures, [undefined, undefined, undefined])
  })

  it('fails each kind of expectation that is not met', async () => {
    const cases = [
      ['say: count, expect: { silent: true }', /count 1/],
      ["say: '@bot hi', expect: { silent: true }", /would have answered/],
      ['say: hi, model: [{ say: Hello }], expect: { replies: Hello }', /chose not to/],
      ['say: count, expect: { calls: { tool: state, with: { key: other } } }', /"key":"runs"/],
      [`${WIPE}, expect: { calls: wipe }`, /refused/],
      [`${WIPE}, expect: { confirms: wipe }`, /refused/],
      [`from: boss, ${WIPE}, expect: { refused: wipe }`, /waiting/],
      ['wait: 48h, expect: { fires: daily }', /daily\ndaily/],
      ['eval: throw Error(1), expect: { returns: 1 }', /failed/],
      ['eval: return 1, expect: { fails: 1 }', /^1$/],
      ['eval: throw Error(1), expect: { silent: true }', /1/],
      ['run: nope, expect: { silent: true }', /no script "nope"/],
      ["say: '@bot hi', model: [{ call: count }], expect: { silent: true }", /no tool "count"/],
    ] as const
    const failures = await failuresOf(cases.map(([step]) => [step]))
    cases.forEach(([step, actual], index) => {
      assert.equal(failures[index]?.line, 3, step)
      assert.match(failures[index].actual ?? failures[index].message, actual)
    })
  })

  it('reaches no server without trust', async () => {
    const { baseURL } = await startModel()
    const files = {
      'agent.acl': `http "${new URL(baseURL).host}" {}
scripts "get" {
  path          = "scripts/get.js"
  description   = "Get"
  allowed_tools = ["http"]
}`,
      'scripts/get.js': `function run(ctx) { return ctx.tool('http', { url: '${baseURL}' }) }`,
    }
    const [failure] = await failuresOf([['run: get, expect: { calls: http }']], files)
    assert.match(failure?.actual ?? '', /awaiting the operator's approval/)
  })

  it('shows a conversation, and a failure with its place', async () => {
    const dir = tempFolder({ ...AGENT, 'tests/a.yml': COUNT.replace('count 1', 'count 7') })
    const { code, stdout } = await agentdir(['test', dir, '--show'], { env: CHINESE })
    assert.equal(code, 1)
    assert.match(stdout, /> runScript \[预设\].*\n +> count {}\n +> state/)
    assert.match(stdout, /a\.yml:4: .*\n +预期：.*count 7.*\n +实际：.*count 1/)
  })

  it('fails without a test, and without a model when live', async () => {
    const dir = tempFolder(AGENT)
    const [none, live] = await Promise.all([
      agentdir(['test', dir]),
      agentdir(['test', dir, '--live']),
    ])
    assert.deepEqual([none.code, live.code], [1, 1])
    assert.match(none.stdout, /There is no test/)
    assert.match(live.stderr, /needs a model/)
  })

  it('finishes quietly when its output is closed', async () => {
    const dir = tempFolder({ ...AGENT, 'tests/a.yml': COUNT, 'tests/b.yml': COUNT })
    const { child, ended } = launch(['test', dir, '--show'])
    child.stdout.destroy()
    const { code, stderr } = await ended
    assert.deepEqual([code, stderr], [0, ''])
  })

  it('sends a live model an attached file, but none from outside tests/', async () => {
    const model = await startModel()
    model.script('Seen')
    const test = (file: string) =>
      `steps: [{ say: '@bot see', attach: ${file}, expect: { replies: Seen } }]`
    const dir = tempFolder({
      'instructions.md': 'Help.',
      'tests/a.log': 'out of memory',
      'tests/a.yml': test('a.log'),
      'tests/b.yml': test('../instructions.md'),
    })
    const { stdout } = await agentdir(['test', dir, '--live'], { env: modelEnv(model) })
    assert.match(JSON.stringify(model.requests), /> out of memory/)
    assert.match(stdout, /There is no file "..\/instructions.md"/)
  })

  it('gives the pass rate of a live model', async () => {
    const model = await startModel()
    model.script(callTool('runScript', { name: 'count' }), 'One', 'Morning', 'I will not')
    const steps = `${COUNT}\n  - wait: 24h\n    expect: { fires: daily, replies: Morning }`
    const dir = tempFolder({ ...AGENT, 'tests/a.yml': steps })
    const args = ['test', dir, '--live', '--repeat', '2', '--show']
    const { code, stdout, stderr } = await agentdir(args, { env: modelEnv(model) })
    assert.equal(code, 1)
    assert.match(stdout, /1\/2 \(50%\)[^]*bot: One[^]*bot: I will not/, stdout + stderr)
    assert.doesNotMatch(stdout, /scripted/)
    assert.equal(stderr, '')
  })
})

describe('a folder test of collaboration', () => {
  const EVAL = '{ call: evalJsCode, input: { code: return 1 } }'
  const WAIT = '{ call: waitForInput }'
  const failuresWith = (conversations: string[][]) =>
    failuresOf(conversations, { 'agent.acl': 'collaboration {}' })

  it('lets members speak at a pause and during a wait for input', async () => {
    const failures = await failuresWith([
      [
        `say: '@bot a house', model: [${EVAL}, { pause: true }], expect: { calls: evalJsCode }`,
        "from: bob, say: '@bot a tower', expect: { silent: true }",
        "from: bob, say: agentdir.requests, expect: { replies: '#2 bob: a tower' }",
        `from: eve, say: '@bot a moat', model: [${EVAL}, ${EVAL}, { say: Yes }], expect: { newRequests: '/^#2 bob: a tower\\n#3 eve: a moat$/', replies: Yes }`,
      ],
      [
        `say: '@bot a house', model: [${WAIT}], expect: { silent: true }`,
        `from: bob, say: '@bot a tower', model: [${WAIT}], expect: { newRequests: a tower }`,
        'wait: 10m, expect: { calls: { tool: waitForInput, returns: idle } }',
        `say: '@bot more', model: [{ call: readRequests }], expect: { calls: { tool: readRequests, returns: [house, tower, more] } }`,
      ],
    ])
    assert.deepEqual(failures, [undefined, undefined])
  })

  it('fails over a request, a picture or a step that never came', async () => {
    const failures = await failuresWith([
      [`say: '@bot a house', model: [${EVAL}], expect: { newRequests: house }`],
      [`say: '@bot hi', model: [${EVAL}], expect: { calls: { tool: evalJsCode, pictures: 1 } }`],
      [
        `say: '@bot hi', model: [${WAIT}]`,
        'say: nice weather, model: [{ say: Indeed }], expect: { replies: Indeed }',
      ],
    ])
    assert.deepEqual(
      failures.map((failure) => failure?.message),
      ['"newRequests" is not met.', '"calls" is not met.', '"replies" is not met.'],
    )
  })
})

describe("a folder test's plugins", () => {
  it('are only those that are installed and declare themselves testable', async () => {
    const planted = (name: string, agentdir?: object) => ({
      [`node_modules/koishi-plugin-${name}/package.json`]: JSON.stringify({ agentdir }),
      [`node_modules/koishi-plugin-${name}/index.js`]: `exports.inject = ['agentdir']
        exports.apply = (ctx) => void ctx.agentdir.bridge('lamp', { On: () => 'lit' })`,
    })
    const cases = [
      ['lamp', /^passed$/],
      ['heating', /does not set "agentdir.testable"/],
      ['own', /not installed/],
      ['../lamp', /not the name of a plugin/],
    ] as const
    const tests = cases.map(([name], index) => [
      `tests/${index}.yml`,
      `plugins: [${name}]\nsteps: [{ eval: return CS.lamp.On(), expect: { returns: lit } }]`,
    ])
    const folder = tempFolder({
      'instructions.md': 'You switch.',
      'agent.acl': 'uses { bridges = ["lamp"] }',
      ...planted('own', { testable: true }),
      ...Object.fromEntries(tests),
    })
    const appDir = tempFolder({ ...planted('lamp', { testable: true }), ...planted('heating') })
    const report = await testDirectory(folder, { appDir })
    cases.forEach(([, message], index) => {
      assert.match(report.tests[index].runs[0].failure?.message ?? 'passed', message)
    })
  })
})
