import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { textsOf } from '../../../tests/support/model'
import { ALICE, event, held, rolesOf, startHost, stored } from './support'

const MENTION = '<at id="bot"/> '

describe('host: channels', () => {
  it('leaves alone a channel that no plugin wants, and asks only once', async () => {
    const { app, service, say, replies, baseDir } = await startHost(null)
    const seen = []
    service.agent.use({ setup: () => (seen.push('setup'), null) })
    service.agent.will({ priority: 0, match: () => seen.push('will') })
    app.on('yesimbot/message', () => seen.push('event'))
    app.middleware(() => 'from another plugin')
    await say('one')
    await say('two')
    await service.messenger.send(ALICE, 'three')
    await assert.rejects(service.messenger.post(event('due')), /no plugin wants/)

    assert.deepEqual(seen, ['setup', 'setup'], 'once with the user, and once without')
    assert.deepEqual(replies(), ['from another plugin', 'from another plugin', 'three'])
    assert.equal(existsSync(join(baseDir, 'data')), false)
  })

  it('asks again about an unwanted channel after a refresh', async () => {
    const { service, model, say, replies } = await startHost(null)
    let plugin = null
    service.agent.use({ setup: () => plugin })
    await say('one')
    plugin = { name: 'late' }
    service.agent.refresh((scope) => scope.channelId === 'elsewhere')
    await say('two')
    service.agent.refresh((scope) => scope.userId === 'alice')
    model.script('here')
    await say('three')
    assert.deepEqual(replies(), ['here'])
    assert.match(textsOf(model.requests[0], 'user').join(), /three/)
  })

  it('answers mentions in a group, and passes on the rest and commands', async () => {
    const { app, model, say, replies } = await startHost()
    app.command('ping').action(() => 'pong')
    app.command('shy').action(({ next }) => next())
    app.middleware((session, next) => (session.content.includes('chatter') ? 'other' : next()))
    model.script('hello')
    await say('chatter', { channelId: 'g' })
    await say(`${MENTION}ping`, { channelId: 'g' })
    await say(`${MENTION}shy`, { channelId: 'g' })
    await say(`${MENTION}more chatter`, { channelId: 'g' })

    assert.deepEqual(replies(), ['other', 'pong', 'hello'])
    assert.equal(textsOf(model.requests[0], 'user').length, 2)
  })

  it('takes the first Will that matches, by priority', async () => {
    const { service, model, say, replies } = await startHost()
    const observed = []
    const will = (priority, matches, decision) => ({
      priority,
      match: () => false,
      matchContext: () => matches,
      setup: () => ({ decide: () => decision, observe: ({ status }) => observed.push(status) }),
    })
    service.agent.will(will(3, true, 'wait'))
    service.agent.will(will(1, false, 'wait'))
    const dispose = service.agent.will(will(2, true, 'trigger'))
    model.otherwise('yes')
    await say('unaddressed', { channelId: 'g' })
    dispose()
    await say(`${MENTION}addressed`, { channelId: 'g' })
    assert.deepEqual(replies(), ['yes'])
    assert.deepEqual(observed, ['done'])
  })

  it('lets a burst of messages join the running turn', async () => {
    const results = []
    const { app, model, say, replies } = await startHost({
      onTurnFinish: (it) => void results.push(it),
    })
    const slow = held('first')
    model.script(slow.run, 'second')
    const answered = [say('m0')]
    await slow.reached
    const arrived = stored(app, 9)
    for (let i = 1; i < 10; i++) answered.push(say(`m${i}`))
    await arrived
    slow.release()
    await Promise.all(answered)

    assert.deepEqual(replies(), ['first', 'second'])
    assert.equal(results.length, 1)
    assert.equal(results[0].messages.length, 12)
    assert.equal(rolesOf(model.requests[1]), `system user assistant${' user'.repeat(9)}`)
  })
})
