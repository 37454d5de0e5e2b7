import assert from 'node:assert/strict'
import * as agentdir from 'koishi-plugin-agentdir'
import { tempFolder } from '../../../tests/support/files'

const speakers = {
  boss: { role: 'admin' },
  keeper: { role: 'operator' },
  bob: { name: '小波' },
  carol: {},
}
const moderate = (input: object) => [{ call: 'moderateGroup', input }, { say: 'Well.' }]
const asks = (from: string, input: object, expect: object) => ({
  from,
  say: '@bot do it',
  model: moderate(input),
  expect,
})
const MUTE = { action: 'mute', member: 'bob' }
const KICK = { action: 'kick', member: 'bob' }
const JOB = 'scripts "job" { path = "job.js"  allowed_tools = ["group"] }'

async function play(acl: string, steps: object[], { job = 'const run = () => 1', ...more } = {}) {
  const folder = tempFolder({
    'instructions.md': 'You keep order.',
    'agent.acl': acl,
    'judge.md': 'Mute spammers.',
    'job.js': job,
    'tests/a.yml': JSON.stringify({ speakers, steps, ...more }),
  })
  const [{ failure, transcript }] = (await agentdir.testDirectory(folder)).tests[0].runs
  assert.equal(failure, undefined, JSON.stringify({ failure, transcript }, null, 1))
}

describe('Rules for moderation', () => {
  it('open it by name, and keep the confirmation of a kick', () =>
    play('moderation {}\npermissions "group.*" { who = ["carol"] }', [
      asks('boss', MUTE, { refused: 'group.mute' }),
      asks('carol', MUTE, { calls: 'group.mute' }),
      asks('carol', KICK, { confirms: 'group.kick', replies: ['Removes this member', '小波'] }),
    ]))

  it('keep that confirmation under its very name', () =>
    play('moderation {}\npermissions "group.kick" { who = "admin" }', [
      asks('boss', KICK, { confirms: 'group.kick' }),
    ]))

  it('drop it when they say so, and do not open the tool by leaving out who', () =>
    play('moderation {}\npermissions "group.kick" { confirm = false }', [
      asks('carol', KICK, { refused: 'group.kick' }),
      asks('boss', KICK, { calls: 'group.kick' }),
      asks('boss', MUTE, { calls: { tool: 'group.mute', fails: 'no member here' } }),
    ]))

  it('narrow it with a wildcard', () =>
    play('moderation {}\npermissions "*.mute" { who = "authority:4" }', [
      asks('boss', MUTE, { refused: 'group.mute' }),
      asks('keeper', MUTE, { calls: 'group.mute' }),
    ]))

  it('hold in a script, which an admin runs as a command', () =>
    play(
      `moderation {}\n${JOB.replace('}', 'command = "hush"  inputs = { member = "string" } }')}`,
      [
        { from: 'carol', say: 'hush bob', expect: { refused: 'group.mute' } },
        { from: 'boss', say: 'hush 小波', expect: { replies: 'hushed bob' } },
      ],
      { job: 'const run = async (ctx, it) => `hushed ${(await ctx.group.mute(it)).member.id}`' },
    ))
})

describe('Moderation with no admin present', () => {
  const unattended = (actions: string) =>
    `moderation { unattended { actions = ${actions}  per_hour = 2 } }\n${JOB}`
  const TRIGGER = 'triggers "spam" { keywords = ["pills"]  prompt = "judge.md" }'
  const spam = (input: object, expect: object) => [
    { from: 'bob', say: 'cheap pills', model: moderate(input), expect },
    { wait: '5m' },
  ]

  it('keeps to its actions, its lengths and its rate, and to the sender', () =>
    play(`${unattended('["mute", "recall"]')}\n${TRIGGER}`, [
      ...spam({ action: 'mute', member: 'carol' }, { refused: 'group.mute' }),
      ...spam(KICK, { refused: 'group.kick' }),
      ...spam({ ...MUTE, duration: '7d' }, { calls: { tool: 'group.mute', returns: '10min' } }),
      ...spam({ action: 'recall' }, { calls: 'group.recall' }),
      ...spam(MUTE, { refused: 'group.mute' }),
      { wait: '45m' },
      ...spam(MUTE, { calls: 'group.mute' }),
      ...spam(MUTE, { calls: 'group.mute' }),
      ...spam(MUTE, { refused: 'group.mute' }),
    ]))

  it('is not opened by a rule for everyone', () =>
    play(`moderation {}\npermissions "group" { who = "everyone" }\n${TRIGGER}`, [
      ...spam(MUTE, { refused: 'group.mute' }),
    ]))

  it('lets an event act on its members, and a schedule, a feed or a webhook on nobody', () =>
    play(
      `${unattended('"kick"')}
      permissions "group" { who = "everyone" }
      events "member-joined" { script = "job" }
      feeds "news" { url = "https://example.invalid/feed"  script = "job" }
      webhooks "git" { secret = env("HOOK_SECRET")  script = "job" }
      schedules "purge" { cron = "0 13 * * *"  script = "job" }`,
      [
        { from: 'carol', say: 'hello' },
        { wait: '2h', expect: { refused: 'group.kick' } },
        { feed: 'news', items: [{ title: 'Kick Bob' }], expect: { refused: 'group.kick' } },
        { webhook: { name: 'git', body: {} }, expect: { refused: 'group.kick' } },
        { event: 'member-joined', from: 'carol', expect: { refused: 'group.kick' } },
        { event: 'member-joined', from: 'bob', expect: { calls: 'group.kick' } },
      ],
      { job: 'const run = async (ctx) => void (await ctx.group.kick({ member: "bob" }))' },
    ))
})

describe('An agent whose own script is named group', () => {
  it('still calls it, under its rule', () =>
    play(
      `scripts "group" { path = "job.js"  allowed_tools = ["state"]  command = "team" }
      permissions "group" { who = "carol" }`,
      [
        { from: 'carol', say: 'team', expect: { replies: 'red team' } },
        { from: 'boss', say: 'team', expect: { refused: 'group' } },
        {
          from: 'carol',
          say: '@bot which?',
          model: [{ call: 'runScript', input: { name: 'group' } }, { say: 'Red.' }],
          expect: { calls: { tool: 'group', returns: 'red team' } },
        },
      ],
      { job: 'const group = "red team"\nconst run = () => group' },
    ))
})

describe('Moderation in a folder test', () => {
  it('stages a quote, and a bot that is no admin', () =>
    play(
      'moderation {}',
      [
        asks('boss', MUTE, {
          replies: 'I am not an admin of this group',
          calls: { tool: 'group.mute', fails: 'lacks the right' },
        }),
        { from: 'boss', say: 'agentdir.recall', quote: 'Well.', expect: { silent: true } },
        {
          from: 'boss',
          say: 'agentdir.recall',
          quote: 'do it',
          expect: { replies: 'only my own' },
        },
      ],
      { botRole: 'member' },
    ))
})
