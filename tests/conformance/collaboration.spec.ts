import assert from 'node:assert/strict'
import { callTool, textsOf, toolsOf } from '../support/model'
import { PNG, scriptAgent } from '../support/suite'
import { until } from '../support/wait'
import { ADMIN, allTextOf, GROUP, MENTION, onEachHost } from './on-each-host'

const BOB = { ...GROUP, userId: 'bob' }
const wait = (cursor?: number) => callTool('waitForInput', { cursor })
const complete = (...ids: number[]) => callTool('completeRequests', { ids })
const job = callTool('runScript', { name: 'job' })

function agentWith(acl: string) {
  const files = scriptAgent('const run = (ctx) => `${ctx.caller.id} ${ctx.caller.isAdmin}`')
  return {
    ...files,
    'p.md': 'Post the recap.',
    'scripts/plan.js': `const run = (ctx) =>
      ctx.tool('document', { op: 'change', name: 'plan', revision: 1, value: 'mine' })`,
    'agent.acl': `${files['agent.acl']}
      scripts "plan" { path = "scripts/plan.js"  allowed_tools = ["document"] }
      ${acl}`,
  }
}

const resultsOf = (model) => textsOf(model.requests.at(-1), 'tool')

onEachHost('a collaboration', (start) => {
  async function begin(acl = 'collaboration {}', options = {}) {
    const suite = await start({ agents: { gm: agentWith(acl) }, ...options })
    const { app, ask } = suite
    let waitingAfter = 0
    app.on('agentdir/waiting', () => void (waitingAfter = suite.model.requests.length))
    return {
      ...suite,
      untilWaiting: (steps: number) => until(() => waitingAfter === steps, `a wait after ${steps}`),
      /** A step during which a member makes a request. */
      interrupted:
        (step, id: number, text: string, from = BOB) =>
        async () => {
          void ask(`${MENTION} ${text}`, from)
          await until(async () => (await app.database.get('agentdir_request', { id })).length)
          return step
        },
    }
  }

  it('gives each request that comes during the work once, with whichever result is next', async () => {
    const { ask, model, interrupted, bot } = await begin()
    model.script(
      interrupted(job, 2, 'a tower'),
      interrupted(callTool('loadSkill', { wrong: 1 }), 3, 'a moat'),
      interrupted(callTool('read', { uri: 'agent://gm/p.md' }), 4, 'a gate'),
      interrupted(callTool('runScript', { name: 'none' }), 5, 'a flag'),
      callTool('postUpdate', { text: '一。二！三？四。' }),
      callTool('postUpdate', {
        text: '先建 1.5 层。<at type="all"/>再建塔！',
        next: ['墙\n壁', '塔'],
      }),
      callTool('postUpdate', { text: 'One. Two.', next: [...'abcdef'] }),
      callTool('postUpdate', { text: 'Walls are up.' }),
      callTool('postUpdate', { text: 'The roof is on.' }),
      callTool('postUpdate', { text: 'One too many.' }),
      complete(1, 9),
      complete(1, 2),
      'Built.',
    )
    await ask(`${MENTION} a house`, GROUP)

    assert.match(allTextOf(model.requests[0]), /preparePublish only asks/)
    assert.match(allTextOf(model.requests[0]), /"openRequests":\[\{"id":1,.*"text":"a house"/)
    const results = resultsOf(model)
    const news = results.map((text) => /\n(\{"newRequests".*)$/.exec(text)?.[1]).slice(0, 5)
    assert.deepEqual(
      news.map((line) => line && JSON.parse(line).newRequests.map(({ text }) => text)),
      [['a tower'], ['a moat'], ['a gate'], ['a flag'], undefined],
    )
    assert.match(results[0], /^alice false\n.*"author":\{"id":"bob".*data from members/)
    assert.match(results[2], /Post the recap/)
    assert.match(results[4], /1 to 3 sentences; it has 4/)
    assert.match(results[6], /more than 5 items/)
    assert.match(results[9], /too many updates/)
    assert.match(results[10], /no open request has the id 9, so nothing was done/)
    assert.deepEqual(JSON.parse(results[11]), { completed: [1, 2], stillOpen: [3, 4, 5] })
    assert.deepEqual(
      bot.sent.map(({ text }) => text),
      [
        '先建 1.5 层。<at type="all"/>再建塔！\nNext:\n1. 墙 壁\n2. 塔',
        'Walls are up.',
        'The roof is on.',
        'Built.',
      ],
    )
  })

  it('waits for free, and passes the turn with its rights and costs to whoever asks next', async () => {
    const { app, ask, model, untilWaiting, ledger, bot } = await begin(
      'collaboration {}\nagent { tool_budget = 2 }\npermissions "job" { who = "admin" }',
    )
    async function spenders() {
      // Asking for the usage has the charges written now.
      await app.agentdir.ledger.usage()
      return (await app.database.get('agentdir_spend', { scope: 'member' })).length
    }
    model.script(job, complete(1), wait(1))
    const turn = ask(`${MENTION} a house`, ADMIN)
    await untilWaiting(3)

    model.script(job, complete(2), { toolCalls: [...wait(2).toolCalls, ...job.toolCalls] })
    void ask(`${MENTION} a tower`, BOB)
    await untilWaiting(6)
    model.script(job, complete(3), wait(3))
    void ask(`${MENTION} a moat`, ADMIN)
    // Bob's request is completed, but the model may still be following it.
    await until(() => bot.sent.some(({ text }) => /wants to call job/.test(text)))
    await ask('yes', ADMIN)
    await untilWaiting(9)

    model.script('Goodbye.')
    assert.match((await ask('agentdir.finish', BOB))[0], /^Finished/)
    await turn
    const [first, , woken, refused, , , madeForBob, again, , last] = resultsOf(model)
    assert.equal(first, 'boss true')
    assert.deepEqual(JSON.parse(woken).newRequests, [
      { id: 2, author: { id: 'bob', name: 'bob' }, text: 'a tower' },
    ])
    assert.match(refused, /no permission/)
    assert.match(madeForBob, /^Error/)
    assert.equal(again, 'boss false')
    assert.equal(JSON.parse(last).finished, true)
    await until(async () => (await spenders()) === 2, 'both members to be charged')
    const [record] = await ledger('turn')
    assert.deepEqual([record.caller.id, record.joiners.map(({ id }) => id)], ['boss', ['bob']])
    const servedIds = record.calls.map(({ caller = record.caller }) => caller.id)
    assert.deepEqual(
      servedIds.filter((id, at) => id !== servedIds[at - 1]),
      ['boss', 'bob', 'boss'],
    )
  })

  it('ends when idle without a model call, and resumes after a restart, images and all', async () => {
    const acl = 'collaboration { idle_timeout = "0.05s"  per_member = 2  per_channel = 3 }'
    const before = await begin(acl)
    before.model.otherwise(wait())
    await before.ask(`${MENTION} like this <img src="data:image/png;base64,${PNG}"/>`, GROUP)
    assert.equal(before.model.requests.length, 1)
    assert.equal((await before.ledger('turn'))[0].outcome, 'done')
    await before.stop()

    const { ask, model, use } = await begin(acl, { baseDir: before.baseDir })
    const { openRequests } = JSON.parse(await use('readRequests', { ids: [1] }, GROUP))
    const picturesIn = (request) => JSON.stringify(request).split(PNG).length - 1
    await use('read', { uri: openRequests[0].images[0] }, BOB)
    assert.ok(picturesIn(model.requests.at(-1)) > picturesIn(model.requests.at(-2)))

    model.otherwise('Later.')
    assert.match((await ask(`${MENTION} more`, GROUP))[0], /limit of 2 open/)
    assert.match((await ask(`${MENTION} more`, BOB))[0], /limit of 3 open/)
    const carol = { ...GROUP, userId: 'carol' }
    assert.match((await ask('agentdir.finish', carol))[0], /only an admin can finish/)
    assert.match((await ask('agentdir.requests.withdraw 1', BOB))[0], /Only its author/)
    assert.match((await ask('agentdir.requests.withdraw #2', GROUP))[0], /withdrawn/)
    assert.deepEqual(await ask('agentdir.requests', GROUP), ['#1 alice: like this (images: 1)'])
    assert.match((await ask('agentdir.finish', GROUP))[0], /goes on for others.*: 1/)
    assert.deepEqual(await ask('agentdir.requests', ADMIN), ['#3 bob: go'])
  })

  it('is woken by a person’s change or withdrawal, and changes nothing once finished', async () => {
    const { ask, model, untilWaiting, use } = await begin()
    model.script(wait(1), wait(1), wait(1), callTool('runScript', { name: 'plan' }), 'Stopped.')
    const turn = ask(`${MENTION} a house`, GROUP)
    await untilWaiting(1)
    await ask('agentdir.document.set plan 0 two floors', BOB)
    await untilWaiting(2)
    await ask('agentdir.requests.withdraw 1', GROUP)
    await untilWaiting(3)
    await ask('agentdir.finish', GROUP)
    await turn

    const [changed, withdrawn, , refused] = resultsOf(model)
    assert.deepEqual(JSON.parse(changed).changes, [
      { document: 'plan', revision: 1, action: 'change', by: 'bob' },
    ])
    assert.deepEqual(JSON.parse(withdrawn).withdrawn, [1])
    assert.match(refused, /has finished the collaboration/)
    assert.match(await use('runScript', { name: 'plan' }, GROUP), /"revision":2/)
  })

  it('goes on for the others when a member finishes, unless that is an admin', async () => {
    const { ask, model, untilWaiting } = await begin()
    await ask('agentdir.document.set plan 0 two floors', BOB)
    const plan = callTool('runScript', { name: 'plan' })
    model.script(wait(), wait(), plan, wait(), plan, 'Stopped.')
    const turn = ask(`${MENTION} a house`, GROUP)
    await untilWaiting(1)
    void ask(`${MENTION} a tower`, BOB)
    await untilWaiting(2)
    await ask('agentdir.finish', BOB)
    await until(() => model.requests.length >= 4)
    const [, left, changed] = resultsOf(model)
    assert.deepEqual([JSON.parse(left).withdrawn, JSON.parse(left).finished], [[2], undefined])
    assert.match(changed, /"revision":2/)

    await untilWaiting(4)
    assert.match((await ask('agentdir.finish', ADMIN))[0], /^Finished/)
    await turn
    assert.match(resultsOf(model).at(-1), /has finished the collaboration/)
  })

  it('gives way to a schedule, an edit, a stop and a shutdown', async () => {
    const { ask, model, untilWaiting, operate, edit, fork } = await begin(
      'collaboration {}\nschedules "recap" { cron = "0 0 1 1 *"  prompt = "p.md" }',
    )
    async function endsWith(cause: () => unknown, stepsAfter = 0) {
      const steps = model.requests.length + 1
      model.script(wait())
      const turn = ask(`${MENTION} go`, GROUP)
      await untilWaiting(steps)
      await cause()
      await turn
      assert.equal(model.requests.length, steps + stepsAfter)
    }
    await endsWith(async () => {
      model.script('Recap.')
      assert.match(await operate('agentdir.schedule.run recap', GROUP), /recap: done/)
    }, 1)
    await endsWith(() => edit('gm', { 'instructions.md': 'You are new.' }))
    await endsWith(() => ask('agentdir.stop', ADMIN))
    assert.doesNotMatch(allTextOf(model.requests.at(-1)), /delivery.failed/)
    await endsWith(() => fork.dispose())
  })

  it('bounds time-outs and stale cursors, which are no way round tool_budget', async () => {
    const { ask, model } = await begin(
      'collaboration { wait_timeout = "0.001s" }\nagent { tool_budget = 1 }',
    )
    model.script(wait(0))
    model.otherwise(wait(1))
    await ask(`${MENTION} a house`, GROUP)

    const [stale, timedOut] = resultsOf(model).map((text) => JSON.parse(text))
    assert.equal(stale.stillOpen[0].text, 'a house')
    assert.deepEqual([timedOut.timedOut, timedOut.cursor], [true, 1])
    assert.equal(model.requests.length, 11)
  })

  it('costs an agent without the block nothing', async () => {
    const { app, ask, model } = await begin('')
    model.script('Hello.')
    await ask(`${MENTION} hi`, GROUP)
    assert.doesNotMatch(allTextOf(model.requests[0]), /waitForInput|openRequests/)
    assert.equal(toolsOf(model.requests[0]).postUpdate, undefined)
    assert.deepEqual(await app.database.get('agentdir_collaboration', {}), [])
    assert.match((await ask('agentdir.requests', GROUP))[0], /keeps no requests/)
  })
})
