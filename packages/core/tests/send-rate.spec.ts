import assert from 'node:assert/strict'
import { mock } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import { afterTest } from '../../../tests/support/cleanup'
import { startSuite } from '../../../tests/support/suite'

/** A bot whose agent serves the channel `group`, on timers that the test moves. */
async function startSending(sendLimit: object, platform?: string) {
  const config = { sendLimit, bindings: [{ agent: 'gm', channelId: 'group' }] }
  const suite = await startSuite({ agents: { gm: {} }, config, platform })
  const { bot } = suite
  mock.timers.enable({ apis: ['setTimeout'] })
  afterTest(() => mock.timers.reset())

  const failures: string[] = []
  const send = (text: string, options = {}, channelId = 'group') =>
    void bot
      .sendMessage(channelId, text, undefined, options)
      .catch(({ message }) => failures.push(`${text}: ${message}`))
  const session = bot.session({ channel: { id: 'group', type: 0 }, message: { id: '1' } })

  /** Lets time pass, and gives what was sent meanwhile. */
  async function after(seconds: number) {
    await setImmediate()
    for (let passed = 0; passed < seconds; passed += 10) {
      mock.timers.tick(10_000)
      await setImmediate()
    }
    return bot.sent.splice(0).map(({ text }) => text)
  }
  return { ...suite, failures, after, send, answer: (text: string) => send(text, { session }) }
}

describe("an account's messages in a minute", () => {
  it('keep room for answers, which go before posts that wait', async () => {
    const { send, answer, after } = await startSending({ minute: 3 })
    for (const text of ['p1', 'p2', 'p3', 'p4']) send(text)
    assert.deepEqual(await after(0), ['p1', 'p2'])
    for (const text of ['a1', 'a2', 'a3']) answer(text)
    assert.deepEqual(await after(50), ['a1'])
    assert.deepEqual(await after(10), ['a2', 'a3', 'p3'])
    assert.deepEqual(await after(60), ['p4'])
  })

  it('wait only so long, after which the sender and the chat are told', async () => {
    const { answer, after, failures } = await startSending({ minute: 1 })
    for (const text of ['a1', 'a2', 'a3', 'a4']) answer(text)
    assert.deepEqual(await after(90), ['a1', 'a2'])
    assert.equal(failures.length, 2)
    assert.match(failures[0], /^a3: test:bot may send 1 messages a minute.*sendLimit\.minute/)
    assert.match((await after(300)).join('|'), /^\(I had too much to send[^|]*$/)
  })

  it('are counted but not held back where no agent serves', async () => {
    const { send, answer, after } = await startSending({ minute: 2 })
    for (const text of ['o1', 'o2', 'o3']) send(text, {}, 'other')
    assert.deepEqual(await after(0), ['o1', 'o2', 'o3'])
    answer('a1')
    assert.deepEqual([await after(50), await after(10)], [[], ['a1']])
  })

  it('are 60 on QQ unless set, and no longer capped once the plugin has gone', async () => {
    const { answer, after, fork, failures } = await startSending({}, 'onebot')
    for (let n = 0; n < 61; n++) answer('a')
    assert.equal((await after(0)).length, 60)
    fork.dispose()
    await after(0)
    answer('b')
    assert.deepEqual([await after(0), await after(60), failures], [['b'], ['a'], []])
  })

  it('keep their count and their places through a reload', async () => {
    const { app, answer, after, fork, failures } = await startSending({ minute: 2 })
    for (const text of ['a1', 'a2', 'a3']) answer(text)
    assert.deepEqual(await after(0), ['a1', 'a2'])
    fork.update({ ...fork.config, confirmTimeout: 30 })
    do await setImmediate()
    while (!app.get('agentdir'))
    answer('a4')
    assert.deepEqual([await after(50), await after(10), failures], [[], ['a3', 'a4'], []])
  })
})
