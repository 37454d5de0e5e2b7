import assert from 'node:assert/strict'
import * as host from 'koishi-plugin-agentdir-host'
import { startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const COMMANDS = ['typo', 'mixed', 'stray', 'listed', 'named', 'open']
const scriptOf = (name: string) =>
  `scripts "do-${name}" { path = "job.js"  allowed_tools = ["state"]  command = "${name}" }`
const helper = {
  'agent.acl': COMMANDS.map(scriptOf).join('\n'),
  'job.js': "function run() { return 'ran' }",
}

describe('a bad setting of the plugin', () => {
  it('closes only what it is about, and is told by name', async () => {
    const config = {
      bindings: [
        { agent: 'helper', channelId: 'g', colour: 'secret-value' },
        { agent: 'helper', chanelId: 'h' },
        { agent: 'helper', group: 'h' },
      ],
      operators: [10001, null, 'test:boss'],
      permissions: [
        { tool: 'do-typo', who: 'admn' },
        { tool: 'do-mixed', who: ['evryone', 'user:mei', 'owner'] },
        { tool: 'do-stray', users: ['mei'] },
        { tool: 'do-listed', agent: ['helper'] },
        { tool: 'named', who: '管理员' },
        { tool: 'do-opn', who: 'nobody' },
        { tool: 'do-open', agent: 'helpr', who: 'nobody' },
      ],
      budget: { chanel: 5 },
    }
    const { app, ask, operate, logs } = await startSuite({ agents: { helper }, config })
    async function allowedTo(userId: string, channelId = 'g') {
      const allowed = []
      for (const command of COMMANDS) {
        if ((await ask(command, { userId, channelId }))[0] === 'ran') allowed.push(command)
      }
      return allowed
    }
    assert.deepEqual(await allowedTo('mei'), ['mixed', 'open'])
    assert.deepEqual(await allowedTo('10001'), ['open'])
    assert.deepEqual(await allowedTo('boss'), ['named', 'open'])
    assert.deepEqual(await allowedTo('mei', 'elsewhere'), [])

    const problems = app.agentdir.status.settingProblems()
    const expected = [
      /^agentdir.bindings.0..colour: There is no such setting/,
      /^agentdir.bindings.1..chanelId: .*mean "channelId"/,
      /^agentdir.bindings.2..group: /,
      /^agentdir.permissions.2..users: /,
      /^agentdir.budget.chanel: .*mean "channel"/,
      /^agentdir.permissions.0..who: "admn" .*mean "admin"/,
      /^agentdir.permissions.0.: Nobody may use "do-typo"/,
      /^agentdir.permissions.1..who: "evryone" .*mean "everyone"/,
      /^agentdir.permissions.1..who: "owner" is read as one user's id/,
      /^agentdir.permissions.2.: Nobody may use "do-stray"/,
      /^agentdir.permissions.3..agent: Expected one agent's name/,
      /^agentdir.permissions.3.: Nobody may use "do-listed"/,
      /^agentdir.bindings.1.: This binding serves no channel/,
      /^agentdir.bindings.2.: This binding serves no channel/,
      /^agentdir.operators.0.: "10001" makes nobody an operator/,
      /^agentdir.operators.1.: This entry is empty/,
      /^agentdir.permissions.5..tool: .*guard nothing.*mean "do-open"/,
      /^agentdir.permissions.6..agent: There is no agent "helpr".*mean "helper"/,
    ]
    const unmatched = expected.filter((line) => !problems.some((problem) => line.test(problem)))
    assert.deepEqual([unmatched, problems.length], [[], expected.length], problems.join('\n'))
    assert.doesNotMatch(problems.join(), /secret-value/)
    assert.match(app.agentdir.status.settingProblems('zh-CN')[0], /没有这个配置项/)
    assert.equal(logs.filter((line) => line.includes('budget.chanel')).length, 1)
    assert.match(await operate('agentdir.status', { channelId: 'g' }), /budget\.chanel/)
    const toAdmin = await ask('agentdir.status', {
      channelId: 'g',
      event: { member: { roles: [{ id: 'admin' }] } },
    })
    assert.match(toAdmin.join(), /settings have a problem/)
    assert.doesNotMatch(toAdmin.join(), /10001/)
  })

  it('is found in the host too, for as long as it is there', async () => {
    const { app, logs } = await startSuite({ agents: { helper } })
    const problems = () => app.get('agentdir')?.status.settingProblems()
    assert.deepEqual(problems(), [])

    const [fork] = app.registry.get(host)!.children
    const good = fork.config
    fork.update({ ...good, chat: { mentionEveryon: true, imageSources: [null] } })
    await until(() => logs.some((line) => line.includes('agentdir-host.chat.mentionEveryon')))
    assert.match(String(problems()), /mean "mentionEveryone"/)
    assert.match(String(problems()), /imageSources.0.: This entry is empty/)
    fork.update(good)
    assert.deepEqual(problems(), [])
  })
})
