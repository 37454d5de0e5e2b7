import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { TestBot } from '../support/bot'
import { afterTest } from '../support/cleanup'
import { callTool } from '../support/model'
import { until } from '../support/wait'
import { allTextOf, byStart, GROUP, MENTION, onEachHost } from './on-each-host'

onEachHost('a channel that is set up again', (start, host) => {
  /** Our host needs no such command. */
  async function archive({ operate }) {
    if (host.generation !== 'own') await operate('yesimbot.session.archive', GROUP)
  }

  it('gets the agent that was bound since', async () => {
    const suite = await start({ agents: { gm: {} }, config: { bindings: [] } })
    const { ask, model, operate } = suite
    model.otherwise('Hello.')
    await ask('just chatting', GROUP)
    await operate('agentdir.bind gm', GROUP)
    await archive(suite)
    const status = await operate('agentdir.status', GROUP)

    await ask(`${MENTION} hi`, GROUP)
    assert.match(allTextOf(model.requests[0]), /You are gm\./)
    assert.doesNotMatch(status, /cannot add one now/)
  })

  it('keeps its agent when a former one has been deleted', async () => {
    const suite = await start({ agents: { first: {}, second: {} }, config: { bindings: [] } })
    const { ask, model, operate, edit, root } = suite
    model.otherwise('Hello.')
    await operate('agentdir.bind first', GROUP)
    await ask(`${MENTION} hi`, GROUP)
    await operate('agentdir.bind second', GROUP)
    await edit('first', () => rmSync(join(root, 'first'), { recursive: true }))
    await archive(suite)

    await ask(`${MENTION} hi`, GROUP)
    assert.match(allTextOf(model.requests.at(-1)), /You are second\./)
    assert.doesNotMatch(allTextOf(model.requests.at(-1)), /You are first\./)
  })

  it('speaks and is recorded as the bot that has taken it over', async () => {
    const agents = { gm: { 'agent.acl': 'collaboration { idle_timeout = "0.05s" }' } }
    const { app, ask, bot, model, ledger } = await start({ agents })
    model.script('Hello.')
    await ask(`${MENTION} hi`, GROUP)
    const fork = app.plugin(TestBot, { selfId: 'other' })
    afterTest(() => fork.dispose())
    const other = (await until(() => app.bots['test:other'])) as TestBot
    await until(() => other.isActive)
    await app.database.setChannel('test', 'group', { assignee: 'other' })

    model.script(callTool('postUpdate', { text: 'Working.' }), 'Finished.')
    await other.receive({ content: '<at id="other"/> go', ...GROUP })
    const texts = [bot, other].map(({ sent }) => sent.map(({ text }) => text))
    assert.deepEqual(texts, [['Hello.'], ['Working.', 'Finished.']])
    assert.equal(byStart(await ledger('turn', 2))[1].channel.selfId, 'other')
  })
})
