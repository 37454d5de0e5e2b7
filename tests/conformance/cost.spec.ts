import assert from 'node:assert/strict'
import { callTool } from '../support/model'
import { scriptAgent } from '../support/suite'
import { OWN } from './hosts'
import { ADMIN, byStart, GROUP, MENTION, onEachHost } from './on-each-host'

const usage = (prompt_tokens, completion_tokens) => ({
  usage: { prompt_tokens, completion_tokens },
})

function agentWith(budget) {
  const files = scriptAgent("const run = () => 'ran'", ['state'], 'command = "job"')
  return { gm: { ...files, 'agent.acl': `${files['agent.acl']}\nbudget { ${budget} }` } }
}

onEachHost('a daily cap', (start, host) => {
  const reply = host.repliesByTool
    ? callTool('send_message', { messages: ['Hello.'] })
    : { content: 'Hello.' }

  it('stops a member’s third turn with one notice, over a restart, and spares the others', async () => {
    const agents = agentWith('member = 1000')
    const before = await start({ agents })
    before.model.otherwise({ ...reply, ...usage(500, 100) })
    const replies = []
    for (let n = 0; n < 4; n++) replies.push(...(await before.ask(`${MENTION} hi`, GROUP)))
    assert.deepEqual(replies, [
      'Hello.',
      'Hello.',
      'alice, you have used up your tokens for today. Commands still work.',
    ])
    assert.equal(before.model.requests.length, 2)
    await before.stop()

    const { ask, model } = await start({ agents, baseDir: before.baseDir })
    model.otherwise({ ...reply, ...usage(500, 100) })
    assert.deepEqual(await ask(`${MENTION} hi`, GROUP), [])
    assert.deepEqual(await ask('job', GROUP), ['ran'])
    assert.deepEqual(await ask(`${MENTION} hi`, ADMIN), ['Hello.'])
    assert.match(
      (await ask('agentdir.usage', ADMIN))[0],
      /Here: 1,800 of 3,000,000\nFor you: 600 of 1,000/,
    )
  })

  it('is the operator’s where that is lower, counts every step, and holds for events', async () => {
    const config = { budget: { channel: 1000 } }
    const { app, ask, model, ledger } = await start({
      agents: agentWith('channel = 999999'),
      config,
    })
    model.otherwise(() => ({
      ...callTool('evalJsCode', { code: `${Math.random()}` }),
      ...usage(500, 100),
    }))

    assert.match((await ask(`${MENTION} go`, GROUP)).join(), /^This channel has used up/)
    await app.get('yesimbot').messenger.post({
      platform: 'test',
      selfId: 'bot',
      channel: { id: 'group', type: 0 },
      guild: { id: 'group' },
      eventType: 'test.due',
      text: 'It is time.',
      timestamp: Date.now(),
    })
    assert.equal(model.requests.length, 2)
    const turns = byStart(await ledger('turn', 2))
    assert.deepEqual(
      turns.map(({ outcome, tokens }) => [outcome, tokens.charged]),
      [
        ['budget', 1200],
        ['budget', 0],
      ],
    )
  })

  it('says so if it is in money and has no prices to count by', async () => {
    const { ask } = await start({ agents: agentWith('money { USD { agent = 1 } }') })
    const limit = host === OWN ? /do not count every model/ : /The host reports no prices/
    assert.match((await ask('agentdir.status', ADMIN)).join(), limit)
  })

  it('is charged an estimate when the provider reports nothing', async () => {
    const { ask, model, ledger } = await start({ agents: { gm: {} } })
    model.script({ ...reply, ...usage(0, 0) })
    await ask('word '.repeat(1000))
    const [{ tokens }] = await ledger('turn')
    assert.ok(
      tokens.estimated && tokens.charged > 1000 && tokens.charged < 2500,
      JSON.stringify(tokens),
    )
  })
})

onEachHost('the ledger', (start, host) => {
  it('has a turn with its reason, its calls at every depth, its tokens and its delivery', async () => {
    const agents = { gm: scriptAgent("const run = (ctx) => ctx.state.increment('n')") }
    const { ask, runJob, ledger } = await start({ agents })
    await runJob({}, GROUP)

    const [[decision], [turn]] = [await ledger('decision'), await ledger('turn')]
    assert.deepEqual(turn.decision, { id: decision.id, reason: 'mention' })
    assert.deepEqual(
      [turn.agent, turn.binding, turn.caller.id, turn.outcome],
      ['gm', 'configuration', 'alice', 'done'],
    )
    // G1 may send after the turn is over.
    assert.match(turn.delivery, host.generation === 'G1' ? /delivered|unconfirmed/ : /delivered/)
    assert.ok(turn.tokens.charged > 0)
    assert.match(
      (await ask('agentdir.why', ADMIN))[0],
      /from alice, because it mentioned the bot\.\n.*was completed.*\n- runScript: \d+ ms\n {2}- job: \d+ ms\n {4}- state: \d+ ms$/,
    )
  })
})
