import assert from 'node:assert/strict'
import { callTool, textsOf, toolsOf } from '../../../tests/support/model'
import { PNG, shareSuite, startSuite } from '../../../tests/support/suite'

const start = (files) => startSuite({ agents: { coder: files } })

describe('evalJsCode', () => {
  const bare = shareSuite({ agents: { coder: {} } })

  it('takes a plain body, or a declared execute(), and runs it once', async () => {
    const { evaluate } = bare()
    const declared = "async function execute() { console.log('ran'); return 1 }"

    assert.equal(await evaluate('return await Promise.resolve({ a: [1] }) // done'), '{"a":[1]}')
    assert.equal(await evaluate('const execute = async () => null'), 'null')
    assert.equal(await evaluate('let a = 1'), '(no return value)')
    for (const ending of [
      '',
      '\nawait execute();',
      '; execute() // run',
      '\nconst r = await execute(); r',
    ]) {
      assert.equal(await evaluate(`export ${declared}${ending}`), '1\n\nConsole:\nran')
    }
    const logged = await evaluate(`${declared}\nconsole.log(await execute())`)
    assert.equal(logged, '(no return value)\n\nConsole:\nran\n1')
  })

  it('starts fresh each time', async () => {
    const { evaluate } = bare()
    await evaluate('globalThis.left = 1')
    assert.equal(await evaluate('return typeof left'), 'undefined')
  })

  it('gives errors with the lines that the author and the model wrote', async () => {
    const { evaluate } = await start({
      'builtins/maze.ts': [
        "export const summary: string = 'A maze'",
        'interface Step { direction: string }',
        'export function move(step: Step) {',
        '  throw new Error(`a wall to the ${step.direction}`)',
        '}',
      ].join('\n'),
    })
    const text = await evaluate(
      "const maze = await import('builtins/maze')\nmaze.move({ direction: 'north' })",
    )
    assert.match(text, /^Error: a wall to the north/)
    assert.match(text, /builtins\/maze\.ts:4\b.*\n.*code:2\b/)
  })

  it('understands what else models write', async () => {
    const { evaluate } = await start({ 'builtins/a.mjs': "export const summary = 'A', two = 2" })
    for (const code of [
      '1 + 1',
      '```js\nreturn 2\n```',
      "(async () => (await import('builtins/a')).two)()",
      "// First the import.\nimport { two as n } from 'builtins/a'\nreturn n",
      "import a, * as all from 'builtins/a'; a.two * all.two / 2",
      'export const execute = () => 2',
    ]) {
      assert.equal(await evaluate(code), '2', code)
    }
    const failing =
      "import {\n  two } from 'builtins/a'\nasync function main() { await two; throw new Error('boom') }\nmain()"
    assert.match(await evaluate(failing), /^Error: boom\n.*\n.*code:3\b/)
    assert.match(await evaluate('\nreturn ('), /^Error: SyntaxError.*code:\d/)
  })

  it('names the modules that there are when one is not', async () => {
    const { evaluate } = await start({ 'builtins/a.mjs': "export const summary = 'A'" })
    assert.match(await evaluate("await import('node:fs')"), /There are: builtins\/a, agentdir/)
  })

  it('stops at the timeout that the model asked for', async () => {
    const { use, evaluate } = bare()
    assert.match(await use('evalJsCode', { code: 'for (;;);', timeout: 0.1 }), /^Error: .*100 ms/)
    assert.equal(await evaluate('return 1'), '1')
  })

  it('can only read, unless the author allows more', async () => {
    const { evaluate } = await start({ 'notes.txt': 'hello' })
    const withTools = (code) => evaluate(`const a = await import('agentdir'); return ${code}`)

    assert.equal(await withTools("a.readFile('notes.txt')"), 'hello')
    assert.match(await withTools("a.write('workspace/a', '')"), /may not call "write"/)
    assert.match(await withTools("a.state.set('a', 1)"), /may not call "state"/)
    const direct = "(await import('sandbox:host')).call('tool', { name: 'write', input: {} })"
    assert.match(await withTools(direct), /may not call "write"/)
  })

  it('sees the time in the agent’s zone', async () => {
    const { evaluate } = await start({ 'agent.acl': 'agent { timezone = "Asia/Shanghai" }' })
    assert.equal(await evaluate("return new Date('2026-01-01T00:00Z').getHours()"), '8')
  })

  it('shows the model __image results as images, and lets it post them', async () => {
    const { ask, model, bot } = bare()
    const code = `return { view: { size: 1, __image: { base64: '${PNG}' } } }`
    model.script(
      callTool('evalJsCode', { code }),
      (request) => /<img .*\/>/.exec(textsOf(request, 'tool')[0])[0],
    )
    await ask('Look')

    const request = model.requests[1]
    assert.match(textsOf(request, 'tool')[0], /^\{"view":\{"size":1\}\}\n/)
    assert.equal(request.messages.at(-1).content[1].image_url.url, `data:image/png;base64,${PNG}`)
    assert.equal(bot.sent[0].elements[0].attrs.src, `data:image/png;base64,${PNG}`)
  })

  it('refuses an image that is none, which a provider would fail the request for', async () => {
    const { evaluate } = bare()
    assert.match(await evaluate("return { __image: { base64: 'aGk=' } }"), /must be a PNG/)
  })
})

describe('builtins', () => {
  it('are listed by summary, however they were written', async () => {
    const { ask, model, evaluate } = await start({
      'system-prompt.md.txt': 'You explore mazes.',
      'builtins/bundled.mjs':
        'var summary = `Bundled`;\nvar d = "On demand";\nexport { d as description, summary };',
      'builtins/bundled.mjs.meta': 'guid: 1',
      'builtins/patient.mjs':
        'await new Promise((go) => setTimeout(go, 1))\nexport const summary = "Patient"',
      'builtins/eager.mjs': `import { readFile } from 'agentdir'
        export const summary = 'Eager'
        export const data = await readFile('data.txt')`,
      'builtins/sibling.mjs': "export { summary } from './patient.mjs'",
      'data.txt': 'loaded',
    })
    model.script('Hello.')
    await ask('Hi')

    const { description } = toolsOf(model.requests[0]).evalJsCode
    for (const line of [
      'bundled: Bundled',
      'patient: Patient',
      'eager: Eager',
      'sibling: Patient',
    ]) {
      assert.ok(description.includes(`- builtins/${line}`), description)
    }
    const puerts = "(await import('LLMAgent/maze/builtins/bundled.mjs')).description"
    assert.equal(await evaluate(`async function execute() { return ${puerts} }`), 'On demand')
    assert.equal(await evaluate("return (await import('builtins/eager')).data"), 'loaded')
  })
})
