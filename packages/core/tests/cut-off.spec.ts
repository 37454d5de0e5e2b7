import assert from 'node:assert/strict'
import * as host from 'koishi-plugin-agentdir-host'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { latch, until } from '../../../tests/support/wait'

const NOTICE = 'I was restarted before I could answer. Please ask again.'
const GROUP = { channelId: 'group' }
const NAP = 'const run = () => new Promise((resolve) => setTimeout(resolve, 20_000))'
const SLEEPER = scriptAgent(NAP, ['state'], 'command = "nap"')

async function start(files = {}) {
  const suite = await startSuite({ agents: { gm: { ...SLEEPER, ...files } } })
  const forks = { core: suite.fork, host: suite.app.registry.get(host).children[0] }
  const reload = (plugin) => forks[plugin].update(forks[plugin].config, true)

  /** Has the model think until `meanwhile` is done, and gives what was sent for the message. */
  async function askWhile(meanwhile, content = 'Hi', from = {}) {
    const thinking = latch()
    const { length } = suite.model.requests
    suite.model.script(() => thinking.opened.then(() => 'Hello.'))
    const asked = suite.ask(content, from)
    await until(() => suite.model.requests.length > length)
    await meanwhile()
    thinking.open()
    return asked
  }
  return { ...suite, reload, askWhile }
}

describe('a message that a reload cuts off', () => {
  it('gets one notice when the host goes during its turn, and the next gets an answer', async () => {
    const { askWhile, reload, ask, model } = await start()
    assert.deepEqual(await askWhile(() => reload('host')), [NOTICE])
    model.script('Back.')
    assert.deepEqual(await ask('Hi again'), ['Back.'])
  })

  it('gets its answer and no notice if that comes all the same', async () => {
    const { askWhile, reload, ask, model, app } = await start()
    assert.deepEqual(await askWhile(() => reload('core')), ['Hello.'])

    app.once('before-send', () => void reload('host'))
    model.script('On its way.')
    assert.deepEqual(await ask('Hi again'), ['On its way.'])
  })

  it('gets a notice when core goes before its turn, unless it was not for the agent', async () => {
    const { app, ask, reload } = await start()
    app.on('attach-user', () => void reload('core'))
    assert.deepEqual(await ask('<at id="bot"/> Hi', GROUP), [NOTICE])
    assert.deepEqual(await ask('nap', GROUP), [NOTICE])
    assert.deepEqual(await ask('just talk', GROUP), [])
  })

  it("gets a notice when core goes during its script's command", async () => {
    const { app, ask, reload } = await start()
    const asked = ask('nap')
    await until(() => app.agentdir.tasks.turns().length === 1)
    reload('core')
    assert.deepEqual(await asked, [NOTICE])
  })

  it('gets no notice if the agent spoke up unasked, or the plugin stays away', async () => {
    const { askWhile, reload, app, ask, fork } = await start({
      'agent.acl': 'will { keywords = ["dice"] }',
    })
    assert.deepEqual(await askWhile(() => reload('host'), 'dice', GROUP), [])

    app.on('attach-user', () => void fork.dispose())
    assert.deepEqual(await ask('Hi'), [])
  })
})
