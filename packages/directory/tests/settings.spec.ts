import assert from 'node:assert/strict'
import { assertRefused, loadAcl, RUN, summarize } from './support'

const script = (more = '', name = 'a') =>
  `scripts "${name}" { path = "scripts/a.js" allowed_tools = ["read"] ${more} }\n`
const scriptAt = (path: string) => `scripts "a" { path = "${path}" allowed_tools = ["read"] }`
const schedule = (task: string) => `schedules "s" { cron = "0 9 * * *" ${task} }\n`
const server = (settings: string) => `mcp_servers "m" { ${settings} }\n`

describe('agent.acl', () => {
  it('sets the agent, its names, scripts and schedules', async () => {
    const result = await loadAcl(`
      agent {
        description = "GM"  model = "main:chat"  tool_budget = 0
        timezone = "Asia/Shanghai"  eval_tools = []
      }
      will { names = ["骰娘"] }
      scripts "roll" {
        path = ".\\\\scripts\\\\a.js"  description = "Roll"  command = "掷骰"
        allowed_tools = ["state", "maze.Move", "roll"]
        inputs = {
          dice = { type = "string", description = "2d6" }
          times = { type = "integer", default = 1, enum = [1, 2] }
          note = { required = false }
          loud = "boolean"
        }
      }
      schedules "recap" { cron = "0 9 * * *"  prompt = "prompts/a.md" }
      schedules "tick" { cron = "0 0 * * *"  script = "roll"  missed = "once"  timezone = "UTC" }`)
    const { description, model, toolBudget, evalTools, will, scripts, schedules } = result.agent

    assert.deepEqual(summarize(result), [])
    assert.deepEqual([description, model, toolBudget, evalTools], ['GM', 'main:chat', 0, []])
    assert.deepEqual(will, {
      names: ['骰娘'],
      keywords: [],
      followUpMs: 0,
      cooldownMs: 0,
      maxPerHour: 20,
      ambient: 0,
    })
    assert.deepEqual(scripts, [
      {
        name: 'roll',
        description: 'Roll',
        file: 'scripts/a.js',
        source: RUN,
        isModule: false,
        allowedTools: ['state', 'maze.Move', 'roll'],
        command: '掷骰',
        inputs: [
          { name: 'dice', type: 'string', description: '2d6', required: true },
          { name: 'times', type: 'integer', required: false, default: 1, enum: [1, 2] },
          { name: 'note', type: 'string', required: false },
          { name: 'loud', type: 'boolean', required: true },
        ],
      },
    ])
    assert.deepEqual(schedules, [
      {
        name: 'recap',
        cron: '0 9 * * *',
        timezone: 'Asia/Shanghai',
        missed: 'skip',
        context: 'schedule',
        direct: false,
        prompt: 'Sum up.',
      },
      {
        name: 'tick',
        cron: '0 0 * * *',
        timezone: 'UTC',
        missed: 'once',
        context: 'schedule',
        direct: false,
        script: 'roll',
      },
    ])
  })

  it('reads MCP servers in the spellings of A3S, without resolving env()', async () => {
    const result = await loadAcl(`
      mcp_servers "a" { transport = "stdio" command = "npx" args = ["-y", 3] env { API_KEY = env("PATH") } }
      mcp_server "b" { transport = "http" url = env("URL") tool_timeout_secs = 5 }
      mcpServers "c" { transport { type = streamable_http url = "https://c.test" headers = { "X-Key" = "v" } } }
      mcp_servers "off" { enabled = false }`)
    const env = { API_KEY: { env: 'PATH' } }
    const headers = { 'X-Key': 'v' }
    assert.deepEqual(summarize(result), [])
    assert.deepEqual(result.agent.mcpServers, [
      {
        name: 'a',
        toolTimeoutSeconds: 60,
        transport: 'stdio',
        command: 'npx',
        args: ['-y', '3'],
        env,
      },
      { name: 'b', toolTimeoutSeconds: 5, transport: 'sse', url: { env: 'URL' }, headers: {} },
      {
        name: 'c',
        toolTimeoutSeconds: 60,
        transport: 'streamable-http',
        url: 'https://c.test',
        headers,
      },
    ])
  })

  it('reads the older tools/ and schedules/, which a block of the same name overrides', async () => {
    const older = '---\nkind: script\npath: scripts/a.js\nallowed_tools: [read, grep]\n---\nOlder.'
    const result = await loadAcl(script('description = "Newer."'), {
      'tools/a.md': older,
      'tools/b.md': older,
      'tools/web.md': '---\nkind: mcp\nurl: https://web.test/mcp\n---',
      'schedules/off.md': '---\ncron: 0 9 * * *\nenabled: false\n---\nNever.',
      'schedules/tick.md': '---\ncron: */5 * * * *\n---\nTick.',
    })
    const { scripts, mcpServers, schedules } = result.agent
    assert.equal(scripts.map(({ description }) => description).join(), 'Newer.,Older.')
    assert.deepEqual(scripts[1].allowedTools, ['read', 'grep'])
    assert.equal(mcpServers[0].url, 'https://web.test/mcp')
    assert.deepEqual(schedules, [
      {
        name: 'tick',
        cron: '*/5 * * * *',
        timezone: 'UTC',
        missed: 'skip',
        context: 'schedule',
        direct: false,
        prompt: 'Tick.',
      },
    ])
    assert.deepEqual(summarize(result), [
      'warning schedules/tick.md:2 front-matter.repaired',
      'warning tools/a.md:1 file.same-name',
    ])
  })

  const refusals = [
    ['agent { model = env("M") }', /env\(\) cannot be used/],
    ['agent { model = "" }', /is empty/],
    ['agent { tool_budget = 1.5 }', /whole number/],
    ['agent { timezone = "Asia/Shangai" }', /mean "Asia\/Shanghai"/],
    ['agent { timezone = "CST" }', /not a time zone/],
    ['permission "write" {}', /mean "permissions"/],
    ['agent { permissions "write" {} }', /outside any other block/],
    ['permissions = {}', /outside any block/],
    ['scripts { path = "scripts/a.js" }', /exactly one name/],
    ['scripts "a" { path = "scripts/a.js" }', /"allowed_tools" is required/],
    ['scripts "a" { path = "scripts/a.js" allowed_tools = [] }', /at least one tool/],
    [script() + script('', 'A'), /already a scripts block/],
    [script('', 'Read'), /cannot be named/],
    [script('', 'mcp__a__b'), /cannot be named/],
    [scriptAt('scripts/b.js'), /does not exist.*mean "scripts\/a\.js"/],
    [scriptAt('scripts/notepad.js'), /saved as "scripts\/notepad\.js\.txt"/],
    [scriptAt('prompts/a.md'), /must end in \.js or \.mjs/],
    [scriptAt('../a.js'), /outside/],
    [scriptAt('/a.js'), /outside/],
    [scriptAt('C:/a.js'), /outside/],
    [scriptAt('scripts\\roll.js'), /backslash/],
    ...['a.b', '/a', 'a\u3000b'].map((word) => [script(`command = "${word}"`), /one word/]),
    [script('command = "a_b"') + script('command = "A-b"', 'b'), /already runs/],
    [script('inputs = { a = { type = "strng" } }'), /mean "string"/],
    [script('inputs = { a = { default = 1 } }'), /"default" must/],
    [script('inputs = { a = { enum = [1] } }'), /"enum" must/],
    [schedule(''), /"prompt" is required/],
    [schedule('prompt = "prompts/long.md"'), /16 KiB/],
    [schedule('prompt = "prompts/blank.md"'), /empty/],
    [schedule('script = "b"'), /no script named/],
    [script() + schedule('script = "a" prompt = "prompts/a.md"'), /either/],
    ['events "member-join" { prompt = "prompts/a.md" }', /no event.*mean "member-joined"/],
    ['events "poke" { prompt = "prompts/a.md" gather = "2h" }', /an hour at most/],
    ['events "poke" {}', /"prompt" is required/],
    ['collaboration { idle_timeout = "2h" }', /at most 30 minutes/],
    ['reminders { per_member = 0 }', /"per_member"/],
    [server('transport = "stdio"'), /"command" is required/],
    [server('transport = "websocket"'), /must be one of/],
    [server('url = "example.com"'), /whole address/],
    [server('command = "x" url = "https://a.test"'), /either/],
    [server('command = concat("a")'), /or env/],
    ['mcp_servers "a__b" { command = "x" }', /cannot name/],
    [Array.from({ length: 201 }, (_, n) => script('', `s${n}`)).join(''), /more than 200/],
  ] as [string, RegExp][]
  for (const [acl, message] of refusals) {
    it(`refuses ${acl.slice(0, 110).replaceAll('\n', ' ')}`, async () => {
      const result = await loadAcl(acl, {
        'scripts/notepad.js.txt': RUN,
        'prompts/long.md': 'a'.repeat(16 * 1024 + 1),
        'prompts/blank.md': '\n',
      })
      assertRefused(result, message)
    })
  }

  const warnings = [
    ['agnet {}', /mean "agent"/],
    ['agent { tool_bugdet = 1 }', /mean "tool_budget"/],
    ['agent { model = "a" model = "b" }', /more than once/],
    ['agent {} agent {}', /Only the first/],
    ['model = "a"', /outside any block/],
    ['agent { eval_tools = ["read，graep"] }', /no tool "graep".*mean "grep"/],
    ['agent { eval_tools = ["bash"] }', /no tool "bash"/],
    [
      'mcp_servers "notes" { enabled = false } agent { eval_tools = "mcp__note__add" }',
      /"mcp__notes__add"/,
    ],
    ['will { names = ["甲，乙"] }', /one name/],
    ['agent { eval_tools = ["http"] }', /asks for no host/],
    [script().replace('"read"', '"command"'), /asks for no command/],
    ['permissions "evalJs_Code" { who = "admin" }', /guard nothing.*mean "evalJsCode"/],
    ['collaboration { idle = "5m" }', /"idle"/],
  ] as const
  for (const [acl, message] of warnings) {
    it(`warns of ${acl.trim()}`, async () => {
      const { agent, diagnostics } = await loadAcl(acl)
      assert.ok(agent)
      assert.deepEqual(
        diagnostics.map(({ severity, file, line }) => [severity, file, line]),
        [['warning', 'agent.acl', 1]],
      )
      assert.match(diagnostics[0].message, message)
    })
  }
})
