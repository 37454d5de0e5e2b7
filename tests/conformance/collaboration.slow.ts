import assert from 'node:assert/strict'
import { agentdir, modelEnv } from '../../packages/cli/tests/command'
import { ADMIN, GROUP, MENTION, onEachHost } from './on-each-host'
import { tempFolder } from '../support/files'
import { callTool, startModel, textsOf } from '../support/model'
import { scriptAgent, startSuite } from '../support/suite'
import { until } from '../support/wait'

const wait = callTool('waitForInput')

onEachHost('a long collaboration', (start, host) => {
  it('ends rather than wait when few of the host’s steps are left', async () => {
    const acl = 'collaboration {}\nagent { tool_budget = 40 }'
    const { ask, model } = await start({ agents: { gm: { 'agent.acl': acl } } })
    const half = host.generation === 'G3' ? 10 : 32
    model.script(...Array(half).fill(callTool('readRequests')), wait)
    await ask(`${MENTION} a house`, GROUP)
    assert.equal(model.requests.length, half + 1)
  })

  it('lends an admin’s rights neither to a queued call nor to an old request', async () => {
    const files = scriptAgent('const run = () => "ran"')
    files['agent.acl'] += '\ncollaboration {}\npermissions "job" { who = "admin" }'
    const { app, ask, model, bot } = await start({ agents: { gm: files } })
    const job = callTool('runScript', { name: 'job' })
    let isWaiting = false
    app.on('agentdir/waiting', () => void (isWaiting = true))
    model.script({ toolCalls: [...wait.toolCalls, ...job.toolCalls] }, job, 'Not done.')
    const turn = ask(`${MENTION} wait for an admin, then run the job`, GROUP)
    await until(() => isWaiting)

    void ask(`${MENTION} hello`, ADMIN)
    await until(() => bot.sent.some(({ text }) => /wants to call job/.test(text)))
    await ask('no', ADMIN)
    await turn
    const [, queued, later] = textsOf(model.requests.at(-1), 'tool')
    assert.match(queued, /no permission/)
    assert.match(later, /was declined/)
  })
})

onEachHost('a request that comes during another’s work', (start) => {
  const BOB = { ...GROUP, userId: 'bob' }
  const job = callTool('runScript', { name: 'job' })
  const complete = callTool('completeRequests', { ids: [1] })

  /** Alice asks, and `from` asks while the model thinks of `step`. Gives the tools' results. */
  async function interrupt({ acl = '', from = BOB, before = [], step, after }) {
    const files = scriptAgent('const run = (ctx) => `${ctx.caller.id} ${ctx.caller.isAdmin}`')
    files['agent.acl'] += `\ncollaboration {}\n${acl}`
    const { app, ask, model } = await start({ agents: { gm: files } })
    async function interrupted() {
      void ask(`${MENTION} a tower`, from)
      await until(async () => (await app.database.get('agentdir_request', { id: 2 })).length)
      return step
    }
    model.script(...before, interrupted, ...after, 'Done.')
    await ask(`${MENTION} a house`, GROUP)
    return textsOf(model.requests.at(-1), 'tool')
  }

  it('takes the turn if it comes just as the other is completed, or after', async () => {
    assert.equal((await interrupt({ step: complete, after: [job] })).at(-1), 'bob false')
    const late = await interrupt({ before: [complete], step: job, after: [job] })
    assert.equal(late.at(-1), 'bob false')
  })

  it('is served when the other has used up their tool calls', async () => {
    const results = await interrupt({ acl: 'agent { tool_budget = 1 }', step: job, after: [job] })
    assert.equal(results.at(-1), 'bob false')
  })

  it('is served when the work for the other goes round in circles', async () => {
    const step = callTool('runScript', { name: 'none' })
    const results = await interrupt({ before: [step, step], step, after: [job] })
    assert.equal(results.at(-1), 'bob false')
  })

  it('is served when the other has used up their tokens', async () => {
    const results = await interrupt({
      acl: 'budget { member = 100000 }',
      step: { ...job, usage: { prompt_tokens: 100_000, completion_tokens: 1 } },
      after: [job],
    })
    assert.equal(results.at(-1), 'bob false')
  })

  it('lends no rights to a member who has the model complete their request early', async () => {
    const results = await interrupt({ from: ADMIN, step: job, after: [complete, job] })
    assert.equal(results.at(-1), 'boss false')
  })
})

describe('a waiting turn', () => {
  it('gives way to another plugin’s event', async () => {
    const agents = { gm: { 'agent.acl': 'collaboration {}' } }
    const { app, ask, model, bot } = await startSuite({ agents })
    let isWaiting = false
    app.on('agentdir/waiting', () => void (isWaiting = true))
    model.script(wait, 'Noted.')
    void ask(`${MENTION} a house`, GROUP)
    await until(() => isWaiting)

    const place = { platform: 'test', selfId: 'bot', channel: { id: 'group', type: 0 } }
    await app.get('yesimbot').messenger.post({ ...place, eventType: 'test.due', text: 'Now.' })
    assert.deepEqual(
      bot.sent.map(({ text }) => text),
      ['Noted.'],
    )
  })

  it('lets the terminal chat go on to its next line, and end', async () => {
    const model = await startModel()
    const update = (text: string) => callTool('postUpdate', { text })
    model.script(update('A house.'), wait, update('A tower.'), wait)
    const folder = tempFolder({ 'instructions.md': 'Build.', 'agent.acl': 'collaboration {}' })
    const input = 'a house\na tower\n'
    const result = await agentdir(['chat', folder], { env: modelEnv(model), input })
    assert.deepEqual(result, { code: 0, stdout: 'A house.\nA tower.\n', stderr: '' })
  })
})
