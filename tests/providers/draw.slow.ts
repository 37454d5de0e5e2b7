import assert from 'node:assert/strict'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { h } from 'koishi'
import { startDiscord } from '../adapters/discord'
import { AT_BOT, startOneBot, text } from '../adapters/onebot-server'
import { startQQ } from '../adapters/qq'
import { reloadHost } from '../adapters/stored'
import { onEachHost } from '../conformance/on-each-host'
import { tempFolder, writeFiles } from '../support/files'
import { callTool } from '../support/model'
import { PNG, scriptAgent, startSuite } from '../support/suite'
import { until } from '../support/wait'
import { addImageModel, painter, startPainter } from './draw-setup'
import { FORBIDDEN, IMAGE_SERVICES, startImages } from './images'

const BYTES = Buffer.from(PNG, 'base64')
const CAT = { prompt: 'a cat' }

describe('an image model', () => {
  for (const service of IMAGE_SERVICES) {
    it(`of ${service} draws, refuses, and may give too much`, async () => {
      const { use, state, pictures, logs, ledger } = await startPainter(service)
      assert.match(await use('drawPicture', CAT), /in the chat now/)
      assert.doesNotMatch(JSON.stringify(state.downloads), /stand-in-key|secret-team/)

      assert.match(await use('drawPicture', { prompt: FORBIDDEN }), /refuses this subject/)
      assert.match(logs.join('\n'), /refused a picture of gm for the member alice/)

      state.picture = Buffer.concat([BYTES, Buffer.alloc(5 * 1024 * 1024)])
      assert.match(await use('drawPicture', CAT), /too large/)
      assert.match(logs.join('\n'), /Ask for a smaller size/)
      assert.deepEqual([pictures(), state.bodies.length], [1, 3])
      const costs = (await ledger('turn', 3)).map(({ tokens }) => tokens.cost?.amounts.CNY)
      assert.deepEqual(costs, [0.06, undefined, 0.06])
    })
  }

  it('cannot have a link into the private network followed', async () => {
    const { ask, state, logs } = await startPainter('zhipu')
    state.linkHost = 'localhost'
    assert.match((await ask('paint a'))[0], /could not be made/)
    assert.match(logs.join('\n'), /its link cannot be fetched: localhost/)
    assert.deepEqual(state.downloads, [])
  })

  it('is not asked again for a dead link or a slow picture, though both are charged', async () => {
    const { ask, state, logs, ledger, app } = await startPainter('zhipu')
    state.linkStatus = 503
    assert.deepEqual(await ask('paint a'), [
      'paint failed: The picture could not be made. Try again later.',
    ])
    await reloadHost(app, (config) => ({ ...config, modelTimeout: 0.1 }))
    state.delay = new Promise(() => {})
    assert.match((await ask('paint b'))[0], /took too long/)
    assert.match(logs.join('\n'), /status 503[^]*Raise modelTimeout/)
    assert.ok(state.bodies.length <= 2)
    const costs = (await ledger('turn', 2)).map(({ tokens }) => tokens.cost.amounts.CNY)
    assert.deepEqual(costs, [0.06, 0.06])
  })
})

describe('drawing', () => {
  it('waits for approval, and stops at a cap in money', async () => {
    const config = { trusted: [], budget: { money: { CNY: { member: 0.05 } } } }
    const { use, ask, operate, state } = await startPainter('zhipu', { config })
    assert.match(await use('drawPicture', CAT), /awaiting the operator's approval/)
    assert.match(await operate('agentdir.approve gm'), /2 a day for each member/)
    await Promise.all(['a', 'b'].map((channelId) => ask('paint a cat', { channelId })))
    assert.match((await ask('paint more'))[0], /budget is used up/)
    assert.equal(state.bodies.length, 1)
  })

  it('keeps its count through a restart, and has one for runs without a member', async () => {
    const options = { baseDir: tempFolder(), blocks: 'draw { per_member = 1  without_member = 1 }' }
    const first = await startPainter('zhipu', options)
    await first.ask('paint a cat')
    await first.stop()
    const { ask, app, bot, pictures } = await startPainter('zhipu', options)
    assert.match((await ask('paint a cat'))[0], /used up/)
    const channel = { platform: bot.platform, selfId: bot.selfId, channelId: 'g', direct: false }
    const draw = async () => (await app.agentdir.tool({ channel }, 'drawPicture', CAT)).exitCode
    assert.deepEqual([await draw(), await draw(), pictures()], [0, 1, 1])
  })

  it('is staged in a folder test', async () => {
    const steps = (reply) => `steps:\n  - say: paint a cat\n    expect: { replies: ${reply} }`
    const gm = {
      ...painter(),
      'tests/made.yml': steps("'[img]'"),
      'tests/refused.yml': `draw: moderated\n${steps('will not draw')}`,
    }
    const { app } = await startSuite({ agents: { gm } })
    const { passed, tests } = await app.agentdir.test('gm')
    assert.deepEqual([passed, tests.length], [true, 2], JSON.stringify(tests))
  })
})

onEachHost('drawing with no image model', (_, host) => {
  it('is a named limit, and the member is told', async () => {
    const config = { trusted: ['gm'] }
    const { ask, operate } = await startSuite({ agents: { gm: painter() }, config, host })
    assert.deepEqual(await ask('paint a cat'), ['paint failed: Drawing is not set up on this bot.'])
    assert.match(await operate('agentdir.status'), /no image model/)
  })
})

describe('pictures', () => {
  /** The model draws one, and has a command give another. */
  async function prepare(suite) {
    await addImageModel(suite, 'siliconflow')
    suite.app.command('meme').action(() => h.image(BYTES, 'image/png'))
    await suite.edit('gm', {
      'agent.acl':
        'draw {}\nagent { eval_tools = ["command"] }\nuses { commands = ["meme"]  post_pictures = true }',
    })
    const code = "return (await import('agentdir')).command('meme')"
    suite.model.script(callTool('drawPicture', CAT), callTool('evalJsCode', { code }), 'There.')
    return suite
  }

  it('reach OneBot', async () => {
    const { say, state } = await prepare(await startOneBot())
    await say([AT_BOT, text(' draw')])
    const sent = state.sent.map(([{ data }]) => data.text ?? data.file)
    assert.deepEqual(sent, [`base64://${PNG}`, `base64://${PNG}`, 'There.'])
  })

  it('reach Discord', async () => {
    const { say, sent } = await prepare(await startDiscord())
    await say('<@20002> draw', { mentions: [{ id: '20002', username: 'Bot' }] })
    assert.deepEqual(
      sent.map((it) => it.file ?? it.content),
      [PNG, PNG, 'There.'],
    )
  })

  it('reach official QQ', async () => {
    const { say, sent, uploads, refused } = await prepare(await startQQ())
    await say('m1')
    await until(() => sent.length === 3)
    assert.deepEqual([uploads.map((it) => it.file_data), refused], [[PNG, PNG], []])
  })

  it('of a command are read from any source, and only if they are pictures', async () => {
    const folder = tempFolder()
    writeFiles(folder, { '猫 1.png': BYTES, 'koishi.yml': 'secret' })
    const file = (name) => pathToFileURL(join(folder, name)).href
    const { origin, state } = await startImages('zhipu')
    const gm = scriptAgent(
      "const run = async (ctx) => (await ctx.tool('command', { name: 'meme', post_pictures: true })).output",
      ['command'],
      'command = "show"',
    )
    gm['agent.acl'] += '\nuses { commands = ["meme"] }'
    const { app, bot, ask, logs, runJob } = await startSuite({
      agents: { gm },
      config: { trusted: ['gm'] },
    })
    let sources = [file('koishi.yml'), `${origin}/picture`]
    app.command('meme').action(() => ['Look', ...sources.map((it) => h.image(it))])

    assert.match(await runJob(), /could not be posted: 2/)
    assert.match(logs.join('\n'), /meme was not posted for gm: an image must be/)
    assert.equal(state.downloads.length, 0)

    await reloadHost(app, (config) => ({
      ...config,
      chat: { privateHosts: [new URL(origin).host] },
    }))
    sources = [
      file('猫 1.png'),
      `${origin}/picture`,
      `data:image/png;base64,${PNG}`,
      `base64://${PNG}`,
    ]
    bot.sent.length = 0
    await ask('show')
    assert.deepEqual(
      bot.sent.map(({ content }) => (content.includes(PNG) ? 'picture' : content)),
      [...sources.map(() => 'picture'), 'Look'],
    )
  })
})
