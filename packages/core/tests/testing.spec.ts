import assert from 'node:assert/strict'
import * as agentdir from 'koishi-plugin-agentdir'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { startApp } from '../../../tests/support/app'
import { tempFolder } from '../../../tests/support/files'

const PERSONA = { 'instructions.md': 'You add.' }

describe("an agent's tests", () => {
  it('stage events, through a script or a prompt', async () => {
    const steps = [
      { event: 'member-joined', from: 'bob', expect: { calls: 'job', replies: 'Welcome, 小波' } },
      { event: 'poke', model: [{ say: 'Ouch.' }], expect: { replies: 'Ouch' } },
      { say: 'agentdir.mute 1h', from: 'boss' },
      { event: 'member-joined', from: 'carol', expect: { silent: true } },
      { event: 'member-left', expect: { silent: true } },
    ]
    const speakers = { bob: { name: '小波' }, boss: { role: 'admin' } }
    const { tests } = await agentdir.testDirectory(
      tempFolder({
        ...PERSONA,
        'agent.acl': `scripts "job" { path = "job.js"  allowed_tools = ["ls"] }
          events "member-joined" { script = "job" }
          events "poke" { prompt = "poke.md" }`,
        'poke.md': 'Complain.',
        'job.js': 'const run = (ctx, { members }) => `Welcome, ${members[0].name}`',
        'tests/a.yml': JSON.stringify({ speakers, steps }),
      }),
    )
    const [{ transcript, failure }] = tests[0].runs
    assert.equal(failure.message, 'agent.acl has no block events "member-left".')
    const notes = transcript.filter(({ kind }) => kind === 'note').map(({ text }) => text)
    assert.deepEqual(notes, ['小波 joined', 'user poked the bot', 'carol joined'])
  })

  it('script the judge, and expect silence', async () => {
    const silent = { silent: true }
    const steps = [
      { say: 'nice weather', judge: false, expect: silent },
      { say: 'hm', judge: true, model: [{ say: '(no reply)' }], expect: silent },
      { say: '1+1?', judge: { speak: true }, model: [{ say: '2' }], expect: { replies: 2 } },
      { say: '@bob hi', from: 'carol', judge: true, expect: silent },
    ]
    const acl = { 'agent.acl': 'will { judge = "small" }' }
    const folder = tempFolder({ ...PERSONA, ...acl, 'tests/a.yml': JSON.stringify({ steps }) })
    const [{ failure }] = (await agentdir.testDirectory(folder)).tests[0].runs
    assert.match(failure.message, /judge was not asked/)
    assert.match(failure.actual, /between-others/)
  })

  it('stage a burst, and the wait after a bare mention, on their own clock', async () => {
    const steps = [
      {
        say: ['@bot', 'what is', 'the rule'],
        model: [{ say: 'None.' }],
        expect: { replies: 'None' },
      },
      { say: 'thanks', expect: { silent: true } },
      { say: '@bot', model: [{ say: 'Yes?' }], expect: { replies: 'Yes?' } },
      { wait: '52s' },
    ]
    const folder = tempFolder({ ...PERSONA, 'tests/a.yml': JSON.stringify({ steps }) })
    const [{ transcript, failure }] = (await agentdir.testDirectory(folder)).tests[0].runs
    assert.equal(failure, undefined)
    const texts = transcript.slice(0, 4).map(({ text }) => text)
    assert.deepEqual(texts, ['@bot', 'what is', 'the rule', 'None.'])
    assert.match(transcript.at(-1).until, /12:01/)
  })

  it('expect lore in the request or out of it, and do not pass for want of either', async () => {
    const asked = (expect) => ({ say: '@bot well?', model: [{ say: 'Hm.' }], expect })
    const steps = [
      asked({ noLore: 'reef.md' }),
      { say: '小心暗礁' },
      asked({ lore: 'reef' }),
      asked({ noLore: 'reef' }),
    ]
    const { tests } = await agentdir.testDirectory(
      tempFolder({
        ...PERSONA,
        'knowledge/reef.md': '---\nkeys: 暗礁\n---\nRocks.',
        'tests/a.yml': JSON.stringify({ steps }),
        'tests/b.yml': JSON.stringify({ steps: [asked({ noLore: 'reeef' })] }),
      }),
    )
    assert.deepEqual(
      tests.map(({ runs: [{ failure }] }) => failure.actual.split('\n')[0]),
      ['knowledge/reef.md', 'There is no file with keys at knowledge/reeef.'],
    )
  })

  it('end a turn that repeats a failing call, as the bot does', async () => {
    const call = { call: 'evalJsCode', input: { code: 'throw 1' } }
    const expect = { calls: { tool: 'evalJsCode', fails: 1 }, replies: 'could not finish' }
    const steps = [{ say: '@bot go', model: [call, call, call, { say: 'Done.' }], expect }]
    const folder = tempFolder({ ...PERSONA, 'tests/a.yml': JSON.stringify({ steps }) })
    const [{ transcript, failure }] = (await agentdir.testDirectory(folder)).tests[0].runs
    assert.match(failure.message, /never ran/)
    assert.match(transcript.at(-1).text, /could not finish/)
  })

  it('give each of two speakers their own turn and steps, at once or at a pause', async () => {
    const whoAmI = (from) => ({
      from,
      say: '@bot who am I?',
      model: [{ call: 'runScript', input: { name: 'job' } }, { say: `Hello, ${from}.` }],
    })
    const served = (id) => ({ tool: 'job', returns: id })
    const steps = [
      { together: [whoAmI('ann'), whoAmI('ben')], expect: { calls: ['ann', 'ben'].map(served) } },
      { from: 'ann', say: '@bot wait', model: [{ pause: true }] },
      { ...whoAmI('ben'), expect: { calls: served('ben'), replies: 'Hello, ben.' } },
      { together: [whoAmI('ann'), { ...whoAmI('ben'), say: 'not for the bot' }] },
    ]
    const folder = tempFolder({
      ...PERSONA,
      'agent.acl': 'scripts "job" { path = "job.js"  allowed_tools = ["ls"] }',
      'job.js': 'const run = (ctx) => ctx.caller.id',
      'tests/a.yml': `steps:\n${steps.map((step) => `  - ${JSON.stringify(step)}\n`).join('')}`,
    })
    const [{ failure }] = (await agentdir.testDirectory(folder)).tests[0].runs
    assert.match(failure.message, /never ran/)
    assert.equal(failure.line, 5)
  })

  it('say why words that the model repeats are not sent', async () => {
    const model = [{ say: 'One.' }, { say: 'One.' }]
    const steps = [{ say: '@bot go', model, expect: { replies: '/One.+One/s' } }]
    const folder = tempFolder({ ...PERSONA, 'tests/a.yml': JSON.stringify({ steps }) })
    const [{ failure }] = (await agentdir.testDirectory(folder)).tests[0].runs
    assert.equal(
      failure.actual,
      'One.\n(not sent, since the model has said this in the turn already: One.)',
    )
  })

  it('take a schedule that an operator runs by hand for a command, which may report a failure', async () => {
    const steps = [{ say: 'agentdir.schedule.run noon', expect: { replies: 'noon: failed' } }]
    const { tests } = await agentdir.testDirectory(
      tempFolder({
        ...PERSONA,
        'agent.acl': `scripts "job" { path = "job.js"  allowed_tools = ["ls"] }
          schedules "noon" { cron = "0 12 * * *"  script = "job" }`,
        'job.js': 'function run() { throw new Error("no") }',
        'tests/a.yml': JSON.stringify({ speakers: { user: { role: 'operator' } }, steps }),
      }),
    )
    assert.equal(tests[0].runs[0].failure, undefined)
  })

  it('are refused at the line of a mistake', async () => {
    const cases = [
      ['steps:\n  - say: hi', 1, /expects nothing/],
      ['', 1, /"steps" is missing/],
      ['steps:\n  - say: hi\n    expect:\n\n      reply: x', 5, /"reply" is not known/],
      ['steps:\n  - say: hi\n    expect: {}', 3, /"expect" cannot be {}/],
      ['steps:\n  - say: hi\n    expect: { replies: "" }', 3, /"replies" cannot be ""/],
      ['steps:\n  - say: hi\n    expect: { replies: /(/ }', 3, /regular expression/],
      ['steps:\n  - say: hi\n  - { say: hi, wait: 1h }', 3, /exactly one of/],
      ['steps:\n  - from: a\n    wait: soon', 3, /not a length of time/],
      ['steps: [{ say: a, expect: { silent: true } }]\nclock: 2026-02-30', 2, /not a time/],
      ['name: a\nname: b', 2, /duplicated/],
      ['steps:\n  - say: hi\n    model: [{ pause: true }, { say: a }]', 3, /last item/],
    ] as const
    const files = Object.fromEntries(cases.map(([text], at) => [`tests/${10 + at}.yml`, text]))
    const { passed, tests } = await agentdir.testDirectory(tempFolder({ ...PERSONA, ...files }))
    assert.equal(passed, false)
    cases.forEach(([text, line, message], index) => {
      assert.equal(tests[index].runs[0].failure?.line, line, text)
      assert.match(tests[index].runs[0].failure.message, message)
    })
  })

  it('are not looked for through a link that leaves the folder', async () => {
    const outside = tempFolder({ 'private.yml': '' })
    const [whole, part] = [tempFolder(PERSONA), tempFolder({ ...PERSONA, 'tests/a/own.yml': '' })]
    symlinkSync(outside, join(whole, 'tests'), 'junction')
    symlinkSync(outside, join(part, 'tests/more'), 'junction')
    const reports = [await agentdir.testDirectory(whole), await agentdir.testDirectory(part)]
    assert.doesNotMatch(JSON.stringify(reports), /private\.yml/)
    assert.match(reports[0].tests[0].runs[0].failure.message, /is a link that leaves/)
    assert.deepEqual(
      reports[1].tests.map(({ file }) => file),
      ['tests/a/own.yml'],
    )
  })

  it('do not pass over a crash, a waiting call, unused steps or part of a number', async () => {
    const cases = [
      ["{ say: '@bot boom' }, { say: hi, expect: { silent: true } }", /step failed/],
      ['{ wait: 1h, expect: { silent: true } }', /step failed/],
      ["{ say: '@bot ask', expect: { calls: ask } }", /"calls"/],
      ['{ say: hi, model: [{ say: Hi. }] }, { say: hi, expect: { silent: true } }', /never ran/],
      ["{ say: '@bot hi', expect: { silent: false } }", /"silent"/],
      ['{ eval: return 15, expect: { returns: 1 } }', /"returns"/],
    ] as const
    const script = (name) =>
      `scripts "${name}" { path = "scripts/a.js"  allowed_tools = ["state"]  command = "${name}" }`
    const { tests } = await agentdir.testDirectory(
      tempFolder({
        ...PERSONA,
        'scripts/a.js': 'function run() { throw new Error("boom") }',
        'agent.acl': `${script('boom')} ${script('ask')}
          permissions "ask" { confirm = true }
          schedules "hourly" { cron = "0 * * * *"  script = "boom" }`,
        ...Object.fromEntries(
          cases.map(([steps], index) => [`tests/deep/${index}.yml`, `steps: [${steps}]`]),
        ),
      }),
    )
    cases.forEach(([steps, message], index) => {
      assert.match(tests[index].runs[0].failure?.message ?? 'passed', message, steps)
    })
  })

  it('run inside a bot that has no host, and leave its data alone', async () => {
    const baseDir = tempFolder({
      'agents/adder/instructions.md': 'You add.',
      'agents/adder/tests/sum.yml': `steps:
  - say: nice weather
    expect: { silent: true }
  - say: '@bot 1+1?'
    model: [{ call: evalJsCode, input: { code: return 1 + 1 } }, { say: Two. }]
    expect:
      calls: { tool: evalJsCode, returns: /^2$/ }
      replies: Three`,
    })
    const { app } = await startApp((it) => void it.plugin(agentdir, {} as agentdir.Config), {
      baseDir,
    })
    const { passed, tests } = await app.agentdir.test('adder')
    const { line, expected, actual } = tests[0].runs[0].failure!
    assert.deepEqual([passed, line, expected, actual], [false, 8, 'Three', 'Two.'])
    assert.deepEqual(await app.database.get('channel', {}), [])
    await assert.rejects(app.agentdir.test('../adder'), /no agent/)
  })
})
