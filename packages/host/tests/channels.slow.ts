import assert from 'node:assert/strict'
import { basename } from 'node:path'
import { TestBot } from '../../../tests/support/bot'
import { callTool, textsOf } from '../../../tests/support/model'
import { until } from '../../../tests/support/wait'
import { ALICE, ALICE_SCOPE, event, held, rolesOf, startHost, tool } from './support'

const MENTION = '<at id="bot"/> '
const GROUP = { platform: 'test', selfId: 'bot', channel: { id: 'g', type: 0 } }

describe('host: channels', () => {
  it('gives a post without guild the channel and the guild of its messages', async () => {
    const { service, model, say, logs } = await startHost(null)
    const scopes = []
    await say('before any plugin', { channelId: 'g', guildId: 'guild' })
    service.agent.use({ setup: (scope) => (scopes.push(scope), { name: 'example' }) })
    model.otherwise('ok')
    await service.messenger.post(event('due', GROUP))
    await say(`${MENTION}hi`, { channelId: 'g', guildId: 'guild' })

    const scope = { type: 'shared', platform: 'test', channelId: 'g' }
    assert.deepEqual(scopes, [{ ...scope, selfId: 'bot', guildId: 'guild' }])
    assert.equal(rolesOf(model.requests[1]), 'system user assistant user')
    const { get } = service.resource
    assert.equal((await get(scope)).path, (await get(scopes[0])).path)
    assert.doesNotMatch(logs.join('\n'), /not registered/)
  })

  it('gives every channel a folder of its own that Windows accepts', async () => {
    const { service } = await startHost()
    const ids = ['a', 'A', '../a', 'a:b', 'a_b', 'CON', '群', '组', 'x'.repeat(500), 'a.']
    const scopes = ids.map((channelId) => ({ ...ALICE_SCOPE, channelId }))
    scopes.push({ ...scopes[0], selfId: 'other' }, { ...scopes[0], type: 'shared' })
    const names = new Set()
    for (const scope of scopes) names.add(basename((await service.resource.get(scope)).path))
    assert.equal(names.size, scopes.length)
    for (const name of names) assert.match(name, /^[a-z0-9-]{20,60}$/)
  })

  it('sets up anew only after the running turn, and loses no message', async () => {
    const { service, model, say, replies } = await startHost(null)
    const calls = []
    let generation = 0
    service.agent.use({
      setup() {
        const name = `v${++generation}`
        return {
          name,
          appendSystemPrompt: () => name,
          onTurnFinish: () => void calls.push(`finish ${name}`),
          stop: () => void calls.push(`stop ${name}`),
        }
      },
    })
    const slow = held('first')
    model.script(slow.run, 'second')
    const first = say('one')
    await slow.reached
    service.agent.refresh()
    const second = say('two')
    await service.messenger.post(event('noted'), { trigger: false })
    assert.deepEqual(calls, [])
    slow.release()
    await Promise.all([first, second])

    assert.deepEqual(calls, ['finish v1', 'stop v1', 'finish v2'])
    assert.deepEqual(replies(), ['first', 'second'])
    assert.match(textsOf(model.requests[1]).join('\n'), /^v2[^]*one[^]*first[^]*noted[^]*two/)
  })

  it('names a plugin whose setup throws, stops the others, and tries again', async () => {
    let stops = 0
    const { app, model, say, replies, logs } = await startHost({ stop: () => void stops++ })
    let broken = true
    function setup() {
      if (broken) throw new Error('no luck')
      return null
    }
    app.plugin({
      name: 'flaky',
      inject: ['yesimbot'],
      apply: (ctx) => ctx.yesimbot.agent.use({ setup }),
    })
    await say('one')
    assert.match(logs.join('\n'), /plugin "flaky" failed in setup: no luck/)
    assert.equal(stops, 1)
    broken = false
    model.script('back')
    await say('two')
    assert.deepEqual(replies(), ['back'])
  })

  it('answers through the bot that is there now', async () => {
    const { app, model } = await startHost()
    const addBot = async () => {
      const fork = app.plugin(TestBot, { platform: 'sandbox:x' })
      return { fork, bot: await until(() => app.bots[1]?.isActive && app.bots[1]) }
    }
    const old = await addBot()
    const slow = held('late')
    model.script(slow.run)
    void old.bot.receive({ content: 'hi' })
    await slow.reached
    old.fork.dispose()
    const { bot, fork } = await addBot()
    slow.release()
    await until(() => bot.sent.length)
    fork.dispose()
    assert.deepEqual(old.bot.sent, [])
  })

  it('defers, joins or rejects a post while a turn runs', async () => {
    const { service, model, say, replies } = await startHost()
    const { post } = service.messenger
    const slow = held('first')
    model.script(slow.run, 'to joined', 'to deferred')
    const answered = say('hi')
    await slow.reached
    const deferred = post(event('deferred'))
    await assert.rejects(post(event('rejected'), { ifBusy: 'reject' }), { name: 'AgentBusyError' })
    await post(event('joined'), { ifBusy: 'join' })
    slow.release()
    await Promise.all([answered, deferred])

    assert.deepEqual(replies(), ['first', 'to joined', 'to deferred'])
    assert.doesNotMatch(textsOf(model.requests[1]).join(), /> deferred/)
    assert.doesNotMatch(textsOf(model.requests[2]).join(), /rejected/)
  })

  it('keeps a message out of a turn that has another session key', async () => {
    const { service, model, say, replies } = await startHost()
    const slow = held('report')
    model.script(slow.run, 'chat', 'second report')
    const posted = service.messenger.post(event('due'), { sessionKey: 'schedule:a' })
    await slow.reached
    const answered = say('hello')
    slow.release()
    await Promise.all([posted, answered])
    await service.messenger.post(event('due'), { sessionKey: 'schedule:a', delivery: 'silent' })

    assert.deepEqual(replies(), ['report', 'chat'])
    assert.deepEqual(model.requests.map(rolesOf), [
      'system user',
      'system user',
      'system user assistant user',
    ])
  })

  it('notes what setup and tools send, without parting a call from its result', async () => {
    const { service, model, say, replies } = await startHost(null)
    const send = (text) => service.messenger.send(ALICE, text)
    service.agent.use({
      async setup() {
        await send('from setup')
        return { name: 'example', tools: [tool('announce', () => send('from tool'))] }
      },
    })
    model.script(callTool('announce'), 'done')
    await say('hi')

    assert.deepEqual(replies(), ['from setup', 'from tool', 'done'])
    const { messages } = model.requests[1]
    assert.match(rolesOf(model.requests[1]), /assistant tool user/)
    assert.match(textsOf(model.requests[1], 'tool')[0], /"delivered":true/)
    assert.match(JSON.stringify(messages), /from setup/)
    assert.match(messages.at(-1).content, /^\[already sent by you.*\n> from tool$/)
  })
})
