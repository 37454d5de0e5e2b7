import assert from 'node:assert/strict'
import { callTool, textsOf } from '../../../tests/support/model'
import { scriptAgent, shareSuite, startSuite } from '../../../tests/support/suite'

const start = (files) => startSuite({ agents: { worker: files } })

describe('scripts', () => {
  it('run as A3S documents them', async () => {
    const { use } = await start({
      'agent.acl': `
        agent { tool_budget = 12 }
        scripts "check-project" {
          path = "scripts/check-project.js"
          allowed_tools = ["read", "grep"]
        }`,
      'scripts/check-project.js': `async function run(ctx) {
        const result = await ctx.tool("read", { file_path: "README.md" });
        if (result.exitCode !== 0) {
          throw new Error(result.output);
        }
        return result.output;
      }`,
      'README.md': '# Project\nAll is well.\n',
    })
    assert.equal(
      await use('runScript', { name: 'check-project' }),
      '     1\t# Project\n     2\tAll is well.',
    )
  })

  describe('may be written as', () => {
    const sources = [
      'function run() { total = 7; return total }',
      'const run = async () => 7',
      'function run() { text = `\nimport os`; return 7 }',
      "const { seven } = await import('builtins/numbers'); const run = () => seven",
      'export default async function run() { return 7 }',
      'export default () => 7',
      'export async function run() { return 7 }',
      "import { seven } from '../builtins/numbers.mjs'\nfunction run() { return seven }",
    ]
    const blocks = sources.map(
      (_, n) => `scripts "s${n}" { path = "scripts/${n}.js"  allowed_tools = ["state"] }`,
    )
    const worker = shareSuite({
      agents: {
        worker: {
          'agent.acl': blocks.join('\n'),
          'builtins/numbers.mjs': "export const summary = 'Numbers', seven = 7",
          ...Object.fromEntries(sources.map((source, n) => [`scripts/${n}.js`, source])),
        },
      },
    })

    sources.forEach((source, n) => {
      it(source.split('\n')[0], async () => {
        assert.equal(await worker().use('runScript', { name: `s${n}` }), '7')
      })
    })
  })

  it('get A3S’s helpers on a frozen ctx', async () => {
    const source = `const run = async (ctx) => [
      Object.isFrozen(ctx),
      (await ctx.tools.read({ file_path: 'a.txt' })).name,
      (await ctx.read('a.txt')).exitCode,
      await ctx.readFile('a.txt'),
      await ctx.search('ALPHA', { case_sensitive: false, include: '*.txt' }),
      await ctx.search('*.txt', { mode: 'glob' }),
      await ctx.bash('ls').catch((error) => error.message),
    ]`
    const tools = ['read', 'grep', 'glob']
    const { runJob } = await start({ ...scriptAgent(source, tools), 'a.txt': 'alpha' })
    assert.deepEqual(JSON.parse(await runJob()), [
      true,
      'read',
      0,
      'alpha',
      'a.txt:1:alpha',
      'a.txt',
      'this code may not call "bash"; it may call: read, grep, glob',
    ])
  })

  it('can call each other, but not for ever', async () => {
    const source = `async function run(ctx, { left }) {
      if (left === 0) return 'bottom'
      const result = await ctx.tool('job', { left: left - 1 })
      return result.exitCode === 0 ? result.metadata.script_result : result.output
    }`
    const { runJob } = await start(scriptAgent(source, ['job']))
    assert.equal(await runJob({ left: 3 }), 'bottom')
    assert.match(await runJob({ left: -1 }), /nested more than 5 deep/)
  })
})

describe('the gate', () => {
  it('resolves a failing call, and rejects one outside allowed_tools', async () => {
    const source = `const run = async (ctx) => [
      await ctx.tool('read', { file_path: 'missing' }),
      await ctx.tool('write', {}).catch((error) => error.message),
    ]`
    const { runJob } = await start(scriptAgent(source, ['read']))
    const [failed, refused] = JSON.parse(await runJob())
    assert.equal(failed.exitCode, 1)
    assert.match(failed.output, /there is no file "missing"/)
    assert.match(refused, /may not call "write"; it may call: read/)
  })

  it('limits the calls of one run', async () => {
    const source = "async function run(ctx) { for (;;) await ctx.tool('ls') }"
    const { runJob } = await start(scriptAgent(source, ['ls']))
    assert.match(await runJob(), /200 tool calls at most/)
  })

  it('validates inputs, fills defaults, and says what is accepted', async () => {
    const inputs = `inputs = {
      sides = { type = "integer" }
      colour = { type = "string", enum = ["red", "blue"], default = "red" }
    }`
    const { runJob, use } = await start(
      scriptAgent('const run = (_, given) => given', ['ls'], inputs),
    )

    assert.equal(await runJob({ sides: 6 }), '{"sides":6,"colour":"red"}')
    assert.equal(
      await runJob({ sides: 'six', size: 1 }),
      'Error: invalid input for "job": "size" is unknown; "sides" must be integer. ' +
        'It takes { sides: integer, colour?: "red" | "blue" }',
    )
    assert.match(await use('runScript', { name: 'job', inputs: null }), /"sides" is missing/)
    const asText = { name: 'job', inputs: '{"sides":6,"colour":null}' }
    assert.equal(await use('runScript', asText), '{"sides":6,"colour":"red"}')
    assert.match(await use('evalJsCode', { code: 1 }), /"code" must be string/)
  })

  it('counts every call of the model against tool_budget, anew each turn', async () => {
    const { ask, model, evaluate } = await start({
      'agent.acl': 'agent { tool_budget = 2 }',
      'a.txt': 'alpha',
    })
    const read = callTool('read', { uri: 'agent://worker/a.txt' })
    model.script(
      read,
      callTool('evalJsCode', {}),
      callTool('evalJsCode', { code: 'return 1' }),
      read,
      'Done.',
    )
    await ask('Go')

    const results = textsOf(model.requests.at(-1), 'tool')
    assert.match(results[0], /alpha/)
    assert.match(results[1], /"code" is missing/)
    assert.match(results[2], /budget of 2 tool calls .* Answer now/)
    assert.match(results[3], /budget of 2 tool calls/)
    assert.equal(await evaluate('return 1'), '1')
  })

  it('offers none of our tools with a budget of 0', async () => {
    const { ask, model } = await start({ 'agent.acl': 'agent { tool_budget = 0 }' })
    model.script('Hello.')
    await ask('Hi')
    assert.doesNotMatch(JSON.stringify(model.requests[0]), /evalJsCode/)
  })

  it('cuts long output, states its size, and serves all the rest', async () => {
    const whole = '😀a'.repeat(14_000)
    const { evaluate, use, app } = await start({ 'long.txt': whole })
    const scope = { type: 'direct', platform: 'test', channelId: 'private:alice', selfId: 'bot' }
    const footer = /\n\[Cut at character \d+ of 42000\. For the rest, read (\S+)\]$/

    let page = await evaluate(`return '😀a'.repeat(14000)`)
    assert.ok(page.length < 17_000)
    const resources = await app.get('yesimbot').resource.get(scope)
    let seen = ''
    while (footer.test(page)) {
      seen += page.replace(footer, '')
      page = Buffer.from((await resources.openStrict(footer.exec(page)[1])).bytes).toString()
    }
    assert.ok(seen + page === whole)

    const uri = 'agent://worker/long.txt'
    const first = await use('read', { uri })
    assert.ok(
      first === `${whole.slice(0, 15_999)}\n[42000 characters in all. Read on with offset 15999.]`,
    )
    assert.ok((await use('read', { uri, offset: 30_000 })) === whole.slice(30_000))
  })
})
