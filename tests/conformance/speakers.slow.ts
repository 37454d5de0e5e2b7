import assert from 'node:assert/strict'
import { holdTimers } from '../support/clock'
import { callTool } from '../support/model'
import { latch, until } from '../support/wait'
import { ADMIN, allTextOf, GROUP, MENTION, onEachHost, untilSent } from './on-each-host'

const LONGEST_WAIT_MS = 240_000

onEachHost('behind a long turn', (start) => {
  /** Ann's turn is stuck until `finish`, and Bob and Cat wait behind it. */
  async function startLine() {
    const suite = await start({ agents: { gm: {} } })
    const { ask, model, bot, ledger } = suite
    const runOut = holdTimers(LONGEST_WAIT_MS)
    const thinking = latch()
    model.script(() => thinking.opened.then(() => 'At last.'))
    model.otherwise('Next.')
    const write = (userId: string, text: string, messageId?: string) =>
      ask(text, { ...GROUP, userId, messageId })
    for (const userId of ['bob', 'cat']) await write(userId, 'hello')
    void write('ann', `${MENTION} think hard`)
    await until(() => model.requests.length === 1)
    const waiting = Promise.all([
      write('bob', `${MENTION} my secret`, 'bobs'),
      write('cat', `${MENTION} my question`),
    ])
    await write('dan', 'nice weather')
    const channel = { id: GROUP.channelId, type: 0 }
    const recallBobs = () =>
      bot.dispatch(bot.session({ type: 'message-deleted', channel, message: { id: 'bobs' } }))
    const endings = async (count: number) =>
      (await ledger('turn', count)).map((it) => `${it.caller.id} ${it.outcome}`).sort()
    return { ...suite, write, waiting, runOut, recallBobs, endings, finish: thinking.open }
  }

  it('whoever waits too long is told so, unless they have recalled it, and may ask again', async () => {
    const { bot, model, write, waiting, runOut, recallBobs, endings, finish } = await startLine()
    recallBobs()
    runOut()
    await waiting
    assert.match((await untilSent(bot, 1))[0], /^cat, I was busy/)
    const again = write('cat', `${MENTION} once more`)
    finish()
    await again
    assert.deepEqual((await untilSent(bot, 3)).slice(1), ['At last.', 'Next.'])
    assert.deepEqual(await endings(4), ['ann done', 'bob stopped', 'cat aborted', 'cat done'])
    assert.doesNotMatch(allTextOf(model.requests.at(-1)), /my secret|my question/)
  })

  it('a stop lets the next be served, but not for a recalled message', async () => {
    const { model, operate, waiting, recallBobs, endings, finish } = await startLine()
    recallBobs()
    await operate('agentdir.stop', GROUP)
    finish()
    await waiting
    assert.deepEqual(await endings(2), ['ann stopped', 'cat done'])
    assert.match(allTextOf(model.requests.at(-1)), /my question/)
    assert.doesNotMatch(allTextOf(model.requests.at(-1)), /my secret/)
  })

  it('a mute answers nobody, and the ledger says why', async () => {
    const { model, operate, waiting, ledger, finish } = await startLine()
    await operate('agentdir.mute 10m', GROUP)
    finish()
    await waiting
    const reasons = (await ledger('decision', 6)).map(({ reason }) => reason)
    assert.deepEqual([reasons.slice(-2), model.requests.length], [['muted', 'muted'], 1])
  })
})

onEachHost("under another plugin's Will", (start) => {
  it("a member who joins an admin's turn gains no right", async () => {
    let decided = 0
    const decide = () => (++decided, 'trigger')
    const will = { priority: -1, match: () => true, setup: () => ({ decide }) }
    const { ask, model, ledger } = await start({
      load: (app) => app.inject(['yesimbot'], ({ yesimbot }) => void yesimbot.agent.will(will)),
      agents: {
        gm: {
          'agent.acl': 'scripts "who" { path = "who.js"  allowed_tools = ["ls"] }',
          'who.js': 'const run = (ctx) => `admin: ${ctx.caller.isAdmin}`',
        },
      },
    })
    const who = callTool('runScript', { name: 'who' })
    const thinking = latch()
    model.script(who, () => thinking.opened.then(() => who))
    model.otherwise('Done.')
    const asked = [ask('hello', ADMIN)]
    await until(() => model.requests.length === 2)
    asked.push(ask('run it', GROUP))
    await until(() => decided === 2)
    thinking.open()
    await Promise.all(asked)
    await ledger('turn')
    assert.match(allTextOf(model.requests.at(-1)), /admin: true[^]*admin: false/)
  })
})
