import assert from 'node:assert/strict'
import { setImmediate } from 'node:timers/promises'
import * as own from 'koishi-plugin-agentdir-host'
import { startQQ } from '../adapters/qq'
import { holdTimers } from '../support/clock'
import { callTool } from '../support/model'
import { latch, until } from '../support/wait'
import * as g1 from './hosts/g1'
import * as g3 from './hosts/g3'
import { allTextOf, GROUP, MENTION, onEachHost, untilSent } from './on-each-host'
import { SETTLE, SETTLE_MS, startSettling } from './settling'

const NOTICE = 'I was restarted before I could answer. Please ask again.'
const REBOUND = 'My settings here were changed before I could answer. Please ask again.'
const CHANNEL = { platform: 'test', selfId: 'bot', channelId: GROUP.channelId, direct: false }
const HOST_PLUGINS = { own, G1: g1, G3: g3 }

onEachHost('a burst', (start, host) => {
  it('of a bare mention alone is answered, with no settle', async () => {
    const { write, model, bot } = await startSettling(start, '')
    const settle = holdTimers(5000)
    await write('ann', `${MENTION} `)
    assert.equal(model.requests.length, 0)
    settle()
    assert.deepEqual(await untilSent(bot, 1), ['Reply 1.'])
  })

  it('is answered less what was recalled, and not at all after a full recall, a stop or a mute', async () => {
    const { write, settle, model, bot, ledger, operate } = await startSettling(start)
    const channel = { id: GROUP.channelId, type: 0 }
    const recall = (id: string) =>
      bot.dispatch(bot.session({ type: 'message-deleted', channel, message: { id } }))
    await write('ann', `${MENTION} my secret`, 'm1')
    await write('ann', 'the rule', 'm2')
    recall('m1')
    settle()
    await untilSent(bot, 1)
    await ledger('turn')
    assert.doesNotMatch(allTextOf(model.requests[0]), /secret/)

    await write('bob', `${MENTION} oops`, 'm3')
    recall('m3')
    settle()
    await write('cat', `${MENTION} hello`)
    await operate('agentdir.stop', GROUP)
    await write('cat', 'never mind')
    await write('dan', `${MENTION} hello`)
    await operate('agentdir.mute 10m', GROUP)
    settle()
    const turns = await ledger('turn', 4)
    assert.deepEqual(
      turns.map((it) => `${it.caller.id} ${it.recalled ? 'recalled' : it.outcome}`),
      ['ann done', 'bob recalled', 'cat stopped', 'dan muted'],
    )
    assert.equal(model.requests.length, 1)
  })

  for (const plugin of ['core', 'host']) {
    it(`that a reload of the ${plugin} cuts off is told so`, async () => {
      const { app, fork, write, settle, bot, ledger } = await startSettling(start)
      await write('ann', `${MENTION} what is`)
      const [hostFork] = app.registry.get(HOST_PLUGINS[host.generation]).children
      const reloaded = plugin === 'core' ? fork : hostFork
      reloaded.update(reloaded.config, true)
      await app.lifecycle.flush()
      settle()
      assert.deepEqual(await untilSent(bot, 1), [NOTICE])
      assert.equal((await ledger('turn'))[0].outcome, 'aborted')
    })
  }

  it('is told of a reload of the host also if its channel was unloaded', async () => {
    const { app, write, settle, bot } = await startSettling(start)
    await write('ann', `${MENTION} what is`)
    app.get('yesimbot').agent.refresh?.()
    await setImmediate()
    const [hostFork] = app.registry.get(HOST_PLUGINS[host.generation]).children
    hostFork.update(hostFork.config, true)
    await app.lifecycle.flush()
    settle()
    assert.deepEqual(await untilSent(bot, 1), [NOTICE])
  })

  it('that a rebind overtakes is answered, or else told the true cause', async () => {
    const agents = { gm: { 'agent.acl': `will { ${SETTLE} }` }, next: {} }
    const { app, ask, model, bot, ledger } = await start({ agents })
    const settle = holdTimers(SETTLE_MS)
    model.otherwise('Here.')
    await ask(`${MENTION} what is`, { ...GROUP, userId: 'ann' })
    const inLine = ask(`${MENTION} hello`, { ...GROUP, userId: 'bob' })
    await app.agentdir.bindings.bind(CHANNEL, 'next')
    settle()
    await inLine
    const sent = await untilSent(bot, 2)
    assert.match(allTextOf(model.requests.at(-1)), /You are next/)
    // YesImBot keeps one history for a channel, whichever agent serves it.
    if (host.generation !== 'own') return assert.deepEqual(sent, ['Here.', 'Here.'])

    assert.deepEqual(sent.toSorted(), ['Here.', REBOUND])
    const turn = (await ledger('turn', 2)).find(({ caller }) => caller.id === 'ann')
    assert.deepEqual([turn.agent, turn.outcome, turn.cutOff], ['gm', 'aborted', undefined])
    assert.match(turn.error, /binding/)
  })

  // In a channel that has no agent, YesImBot speaks for itself.
  if (host.generation === 'own') {
    it('is not told to ask again where no agent is left', async () => {
      const agents = { gm: { 'agent.acl': `will { ${SETTLE} }` } }
      const { app, ask, ledger } = await start({ agents, config: { bindings: [] } })
      const settle = holdTimers(SETTLE_MS)
      await app.agentdir.bindings.bind(CHANNEL, 'gm')
      await ask(`${MENTION} what is`, GROUP)
      await app.agentdir.bindings.unbind(CHANNEL)
      settle()
      const [turn] = await ledger('turn')
      assert.match(turn.error, /binding/)
      assert.deepEqual(turn.replies ?? [], [])
    })
  }

  it("keeps all of a newcomer's first messages, when they come at once", async () => {
    const { write, settle, model, bot, ledger } = await startSettling(start)
    await write('cat', 'hello')
    await Promise.all([write('ann', `${MENTION} what is`), write('ann', 'the rule')])
    settle()
    await untilSent(bot, 1)
    assert.match(allTextOf(model.requests[0]), /what is[^]*the rule/)
    assert.equal((await ledger('turn'))[0].messages.length, 2)
  })

  it('is saved as a test that repeats it', async () => {
    const { app, write, settle, ledger } = await startSettling(start)
    await write('ann', `${MENTION} what is`)
    await write('ann', 'the rule')
    settle()
    const [{ id }] = await ledger('turn')
    assert.match((await app.agentdir.ledger.saveAsTest(id)).text, /@bot what is'\s+- the rule/)
  })

  it('is waited out in a channel that a post has set up', async () => {
    const { app, write, settle, model, bot } = await startSettling(start)
    const channel = { id: GROUP.channelId, type: 0 }
    const where = { platform: 'test', selfId: 'bot', channel, guild: { id: GROUP.channelId } }
    const event = { ...where, eventType: 'other', text: 'Hello.', timestamp: Date.now() }
    await app.get('yesimbot').messenger.post(event, { trigger: false })
    await write('ann', `${MENTION} what is`)
    await write('ann', 'the rule')
    assert.equal(model.requests.length, 0)
    settle()
    assert.deepEqual(await untilSent(bot, 1), ['Reply 1.'])
    assert.match(allTextOf(model.requests[0]), /what is[^]*the rule/)
  })

  it('outlasts an edit of the agent', async () => {
    const { write, settle, edit, model, bot } = await startSettling(start)
    await write('ann', `${MENTION} what is`)
    await edit('gm', { 'instructions.md': 'You are new.' })
    await write('ann', 'the rule')
    settle()
    await untilSent(bot, 1)
    assert.match(allTextOf(model.requests[0]), /You are new[^]*what is[^]*the rule/)
  })

  it('is followed, with follow_up, by what the member adds while the turn runs', async () => {
    const acl = `will { ${SETTLE} follow_up = "30s" }`
    const { write, settle, model, bot, ledger } = await startSettling(start, acl)
    const thinking = latch()
    model.script(() => thinking.opened.then(() => 'First.'))
    await write('ann', `${MENTION} what is the rule`)
    settle()
    await until(() => model.requests.length === 1)
    const added = [write('ann', 'on trading'), write('bob', 'nice weather')]
    const reasons = (await ledger('decision', 3)).map(({ reason }) => reason)
    thinking.open()
    await Promise.all(added)
    assert.deepEqual(reasons.sort(), ['follow-up', 'mention', 'not-addressed'])
    assert.deepEqual(await untilSent(bot, 2), ['First.', 'Reply 2.'])
    assert.match(allTextOf(model.requests[1]), /on trading/)
  })

  for (const [how, rest, replies] of [
    ['gets no second answer if', [], ['Reply 2.', 'Reply 3.']],
    ['is answered if it went on after', ['on trading'], ['Reply 2.', 'Reply 3.', 'Reply 4.']],
  ]) {
    it(`${how} a turn at work for its member has read it`, async () => {
      const { write, settle, model, bot, ledger } = await startSettling(start)
      const thinking = latch()
      model.script(() => thinking.opened.then(() => callTool('evalJsCode', { code: 'return 1' })))
      await write('ann', `${MENTION} roll a die`)
      settle()
      await until(() => model.requests.length === 1)
      await write('ann', `${MENTION} `)
      await write('ann', 'what is the rule')
      thinking.open()
      const [turn] = await ledger('turn')
      assert.match(allTextOf(model.requests[1]), /what is the rule/)
      for (const text of rest) await write('ann', text)
      settle()

      // Bob's turn comes after any that Ann's burst gets.
      await write('bob', `${MENTION} hello`)
      settle()
      await until(() => allTextOf(model.requests.at(-1)).includes('hello'))
      assert.deepEqual(await untilSent(bot, model.requests.length - 1), replies)
      assert.equal(turn.messages.length, 3)
    })
  }

  it('reaches a turn that listens for people, once it is whole', async () => {
    const acl = `will { ${SETTLE} }\ncollaboration {}`
    const { write, settle, model, bot } = await startSettling(start, acl)
    model.script(callTool('waitForInput', {}))
    await write('ann', `${MENTION} build a wall`)
    settle()
    await until(() => model.requests.length === 1)
    await write('bob', `${MENTION} add`)
    await write('bob', 'a tower')
    assert.equal(model.requests.length, 1)
    settle()
    await untilSent(bot, 1)
    assert.match(allTextOf(model.requests[1]), /newRequests[^]*a tower/)
  })

  it('is answered on official QQ as a reply to its last message', async () => {
    const { say, edit, model, sent, refused } = await startQQ({ host })
    await edit('gm', { 'agent.acl': `will { ${SETTLE} }` })
    const settle = holdTimers(SETTLE_MS)
    model.script('No trading.')
    await say('m1', { content: ' ' })
    await say('m2', { content: 'what is the rule', all: host.generation === 'own' })
    settle()
    await until(() => sent.length + refused.length > 0)
    assert.deepEqual([sent.map(({ msg_id }) => msg_id), refused], [['m2'], []])
  })
})
