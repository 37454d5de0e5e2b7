import assert from 'node:assert/strict'
import { callTool } from '../support/model'
import { latch, until } from '../support/wait'
import { ADMIN, allTextOf, byStart, GROUP, MENTION, onEachHost } from './on-each-host'

const BOB = { ...GROUP, userId: 'bob' }
const CAROL = { ...GROUP, userId: 'carol' }
const agents = {
  gm: {
    'p.md': 'Post the recap.',
    'agent.acl': 'schedules "recap" { cron = "0 0 1 1 *"  prompt = "p.md" }',
  },
}
const config = { bindings: [{ agent: 'gm', channelId: 'group' }] }
const textsSentBy = (bot) => bot.sent.map(({ text }) => text)

/** Keeps the first call of `hold` waiting until the test lets it go. */
function holdOnce() {
  const [reached, released] = [latch(), latch()]
  let calls = 0
  async function hold() {
    reached.open()
    if (calls++ === 0) await released.opened
  }
  return { hold, reached: reached.opened, release: released.open }
}

/** A platform that is slow to take one message. */
function holdSending(app, text: string) {
  const held = holdOnce()
  app.on('before-send', ({ content }) => (content === text ? held.hold() : undefined))
  return held
}

onEachHost('a mention at the end of a turn', (start, host) => {
  /** Our host keeps a message waiting, unread, while a turn is closing. */
  const untilTaken = (asked: Promise<unknown>) => (host.generation === 'own' ? undefined : asked)

  const hooks = host.generation === 'G3' ? ['onStepFinish', 'onTurnFinish'] : ['onTurnFinish']
  for (const hook of hooks) {
    it(`is answered when another plugin is slow in ${hook}`, async () => {
      const { app, ask, bot, model, ledger } = await start({ agents, config })
      const { hold, reached, release } = holdOnce()
      app
        .get('yesimbot')
        .agent.use({ setup: () => ({ name: 'slow', enforce: 'post', [hook]: hold }) })
      model.script('First.', 'Second.')
      const first = ask(`${MENTION} one`, GROUP)
      await reached
      await untilTaken(ask(`${MENTION} two`, GROUP))
      model.otherwise('Third.')
      release()
      await first

      await until(() => bot.sent.length >= 2, 'the second answer')
      const [, { origin, caller }] = byStart(await ledger('turn', 2))
      assert.deepEqual(textsSentBy(bot), ['First.', 'Second.'])
      assert.deepEqual([origin, caller.id], ['message', 'alice'])
    })
  }

  // No other host tells what another plugin's Will has decided.
  for (const hook of host.generation === 'G3' ? hooks : []) {
    it(`is answered only if another plugin’s Will says so, during ${hook}`, async () => {
      const { app, ask, bot, model, ledger } = await start({ agents, config })
      const { hold, reached, release } = holdOnce()
      const { agent } = app.get('yesimbot')
      const decide = ({ data }) =>
        /me too|ignored/.test(data.elements.join('')) ? 'wait' : 'trigger'
      agent.will({ priority: -1, match: () => true, setup: () => ({ decide }) })
      agent.use({ setup: () => ({ name: 'slow', enforce: 'post', [hook]: hold }) })
      model.script('First.', 'Second.', 'Third.')
      const first = ask(`${MENTION} one`, GROUP)
      await reached
      await ask(`${MENTION} me too`, GROUP)
      await ask(`${MENTION} two`, GROUP)
      release()
      await first

      const [, second] = await ledger('turn', 2)
      assert.deepEqual([second.caller.id, second.joiners ?? []], ['alice', []])
      await Promise.all([ask(`${MENTION} three`, GROUP), ask(`${MENTION} ignored`, CAROL)])
      assert.deepEqual(textsSentBy(bot), ['First.', 'Second.', 'Third.'])
      assert.equal(model.requests.length, 3)
    })
  }

  it('is answered in a channel that a schedule has set up', async () => {
    const { app, ask, bot, model, operate } = await start({ agents, config })
    const { hold, reached, release } = holdOnce()
    app.get('yesimbot').agent.use({ setup: () => ({ name: 'slow', onTurnFinish: hold }) })
    model.script('Recap.', 'Second.')
    const run = operate('agentdir.schedule.run recap', GROUP)
    await reached
    await untilTaken(ask(`${MENTION} two`, BOB))
    release()
    await run
    await until(() => textsSentBy(bot).includes('Second.'), 'the second answer')
    assert.equal(model.requests.length, 2)
  })

  it('is answered when the turn has been stopped, but its model call goes on', async () => {
    const { ask, bot, model, ledger } = await start({ agents, config })
    const { hold, reached, release } = holdOnce()
    model.script(() => hold().then(() => 'Too late.'), 'Second.')
    const first = ask(`${MENTION} one`, GROUP)
    await reached
    await ask('agentdir.stop', ADMIN)
    const second = ask(`${MENTION} two`, GROUP)
    await ledger('decision', 2)
    release()
    await Promise.all([first, second])

    await until(() => bot.sent.length === 2, 'the second answer')
    assert.deepEqual(textsSentBy(bot), ['Stopped.', 'Second.'])
  })
})

onEachHost('a turn that ends with nothing left to send', (start, host) => {
  it('is no failed delivery to the schedule, the admin or the model', async () => {
    const { ask, bot, model, operate, ledger } = await start({ agents, config })
    const ending = { own: '[silent]', G1: callTool('finalize') }[host.generation]
    const end = ending ?? callTool('finish', { reason: 'no more' })
    const look = callTool('read', { uri: 'agent://gm/p.md' })
    const speech = host.repliesByTool
      ? callTool('send_message', { messages: ['Recap.'], continue: true })
      : { content: 'Recap.', ...look }

    model.script(end)
    assert.equal(await operate('agentdir.schedule.run recap', GROUP), 'recap: done')
    const endOnceSent = () => until(() => textsSentBy(bot).includes('Recap.')).then(() => end)
    model.script(speech, endOnceSent)
    assert.equal(await operate('agentdir.schedule.run recap', GROUP), 'Recap.\nrecap: done')

    model.script(end, 'Hello.')
    await ask(`${MENTION} never mind`, GROUP)
    assert.doesNotMatch(await operate('agentdir.why', GROUP), /not delivered/)
    await ask(`${MENTION} hi`, GROUP)
    assert.doesNotMatch(allTextOf(model.requests.at(-1)), /delivery.failed/)
    await ledger('turn', 4)
    assert.deepEqual(await ledger('delivery', 0), [])
  })
})

onEachHost('a reply in several parts', (start, host) => {
  const PARTS = 'One.<message/><text>a < b</text><message/>Three.'
  /** G1's turn is over while its reply is on the way. */
  const untilPaced = (ledger) => host.generation === 'G1' && ledger('turn')

  it('counts as its schedule’s, though a member has spoken meanwhile', async () => {
    const { app, ask, model, operate, ledger } = await start({ agents, config })
    const { reached, release } = holdSending(app, 'One.')
    model.script(PARTS, 'Hello.')
    const run = operate('agentdir.schedule.run recap', GROUP)
    await reached
    await untilPaced(ledger)
    const asked = ask(`${MENTION} hi`, GROUP)
    if (host.generation === 'G1') await ledger('turn', 2)
    release()
    assert.match(await run, /recap: done/)
    await asked
  })

  for (const [cause, command] of [
    ['a member', `${MENTION} go`],
    ['a schedule', 'agentdir.schedule.run recap'],
  ]) {
    it(`ends when an admin says stop, and is no failure, if it is for ${cause}`, async () => {
      const { app, ask, bot, model, operate, ledger } = await start({ agents, config })
      const { reached, release } = holdSending(app, 'One.')
      model.script(PARTS, 'Three.')
      const asked = operate(command, GROUP)
      await reached
      await untilPaced(ledger)
      assert.deepEqual(await ask('agentdir.stop', ADMIN), ['Stopped.'])
      release()
      const answer = await asked
      if (cause === 'a schedule') assert.match(answer, /recap: interrupted/)

      await ask(`${MENTION} and the third?`, GROUP)
      const said = textsSentBy(bot).filter((text) => !text.startsWith('recap'))
      assert.deepEqual(said, ['Stopped.', 'One.', 'Three.'])
      assert.notEqual(byStart(await ledger('turn', 2))[0].delivery, 'failed')
      assert.deepEqual(await ledger('delivery', 0), [])
      assert.deepEqual(await ask('agentdir.stop', ADMIN), ['Nothing is running here.'])
    })
  }
})

onEachHost('a turn that core ends', (start) => {
  it('leaves no stack trace in the log', async () => {
    const agents = { gm: { 'agent.acl': 'agent { tool_budget = 1 }' } }
    const { ask, model, logs, ledger } = await start({ agents })
    model.otherwise(() => callTool('evalJsCode', { code: `return ${Math.random()}` }))
    await ask('Go')
    assert.equal((await ledger('turn'))[0].outcome, 'tool-budget')
    assert.doesNotMatch(logs.join('\n'), /InvalidMessageRole|\n\s+at /)
  })
})
