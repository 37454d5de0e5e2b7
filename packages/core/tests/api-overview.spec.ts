import assert from 'node:assert/strict'
import { Schema } from 'koishi'
import { G1 } from '../../../tests/conformance/hosts'
import { TestBot } from '../../../tests/support/bot'
import { afterTest } from '../../../tests/support/cleanup'
import { textsOf } from '../../../tests/support/model'
import { startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const GROUP = { platform: 'test', channelId: 'g', selfId: 'bot', direct: false, guildId: 'g' }

describe('ctx.agentdir.status', () => {
  it('follows a set-up to its first answer, and tells how each agent is doing', async () => {
    const acl = `
      agent { timezone = "Asia/Shanghai"  model = "no:such" }
      schedules "recap" { cron = "0 9 * * *"  prompt = "prompts/recap.md" }
      mcp_servers "notes" { command = "no-such-program"  direct = ["*"] }`
    const { app, ask, model, operate } = await startSuite({
      agents: {
        broken: { 'agent.acl': '\nagent {' },
        helper: { 'agent.acl': acl, 'prompts/recap.md': 'Recap.' },
      },
      config: { bindings: [] },
    })
    const { status, bindings } = app.agentdir
    const undone = async () =>
      Object.entries((await status.setup()).done).flatMap(([step, done]) => (done ? [] : step))
    assert.deepEqual(await undone(), ['binding', 'hello'])
    assert.equal((await status.agents())[1].nextRun, undefined)

    await bindings.bind(GROUP, 'helper')
    assert.deepEqual(await undone(), ['hello'])
    const [broken, helper] = await status.agents()
    assert.deepEqual([broken.health, broken.isBound], ['broken', false])
    assert.deepEqual([helper.counts.channels, helper.counts.pending], [1, 1])
    assert.equal(new Date(helper.nextRun.next).getUTCHours(), 1)
    assert.deepEqual(helper.promptTokens, (await app.agentdir.check('helper')).promptTokens)

    model.script('Hi.')
    await ask('<at id="bot"/> hello', { channelId: 'g' })
    await until(async () => (await undone()).length === 0)

    await operate('agentdir.schedule.pause recap', { channelId: 'g' })
    const summary = await status.agent('helper', 'zh-CN')
    assert.deepEqual([summary.nextRun, summary.schedules[0].paused], [undefined, 1])
    assert.deepEqual(summary.pending, [{ kind: 'program', name: 'notes' }])
    assert.deepEqual(
      summary.limits.map(({ limit }) => limit),
      ['unknown-model'],
    )
    const [problem] = (await status.agent('broken', 'zh-CN')).diagnostics
    assert.deepEqual([problem.file, problem.line], ['agent.acl', 2])
    assert.match(problem.message, /\p{Script=Han}/u)
    await assert.rejects(status.agent('nobody'), /no agent "nobody"/)

    const announced = []
    app.on('agentdir/changed', (topic) => {
      if (topic === 'mcp') announced.push(app.agentdir.mcpStatus('helper')[0].state)
    })
    await operate('agentdir.approve helper')
    await until(() => announced.includes('unavailable'))
    assert.equal((await status.agents())[1].failingServers, 1)
  })

  it('finds the model and the limits, on G1', async () => {
    const host = {
      ...G1,
      load: (app, options) => app.plugin((ctx) => G1.load(ctx, options), { chatModel: 'no:such' }),
    }
    const { app, ask, model } = await startSuite({ agents: { helper: {} }, host })
    model.script('Hi.')
    await ask('hello')

    const { limits } = await app.agentdir.status.agent('helper')
    const places = Object.fromEntries(limits.map((it) => [it.limit, it.channels.length]))
    assert.deepEqual([places['host-persona'], places['frozen-prompt']], [0, 1])
    const setup = await app.agentdir.status.setup()
    assert.deepEqual(setup.host.model, { name: 'no:such', isKnown: false })
  })
})

describe('ctx.agentdir.bindings', () => {
  it('binds a channel, and shows what its binding beats', async () => {
    const rules = [{ agent: 'all' }, { agent: 'gone', channelId: 'g' }]
    const { app, ask, fork, model, operate } = await startSuite({
      agents: { all: {}, picked: {}, broken: { 'instructions.md': ' ' } },
      config: { bindings: rules },
    })
    const { bindings } = app.agentdir
    const entry = async () => (await bindings.list()).channels[0]
    const claims = async () => (await entry()).claims.map((it) => [it.agent, it.rule?.index])
    const who = async () => (await ask('<at id="bot"/> who?', { channelId: 'g' }))[0]
    model.otherwise((request) => /You are (\S+)\./.exec(textsOf(request, 'system')[0])[1])

    assert.equal(await who(), undefined)
    assert.equal((await entry()).health, 'missing')
    await bindings.bind((await entry()).channel, 'picked')
    assert.equal(await who(), 'picked')
    const beaten = [
      ['gone', 1],
      ['all', 0],
    ]
    assert.deepEqual(await claims(), [['picked', undefined], ...beaten])

    await operate('agentdir.pause', { channelId: 'g' })
    assert.deepEqual((await entry()).hold, { kind: 'paused' })
    await bindings.resume(GROUP)
    assert.equal((await entry()).hold, undefined)

    await bindings.unbind(GROUP)
    assert.deepEqual(await claims(), [[undefined, undefined], ...beaten])
    await bindings.reset(GROUP)
    await assert.rejects(bindings.bind(GROUP, 'broken'), /does not load/)
    await assert.rejects(bindings.bind(GROUP, 'gone'), /no agent "gone"/)
    await assert.rejects(bindings.bind({ ...GROUP, channelId: 7 }, 'all'), /no channel/)
    await assert.rejects(bindings.list({ offset: -1 }), /offset/)
    assert.deepEqual(await claims(), beaten)

    const choices = JSON.stringify(app.schema.get('agentdir.agent'))
    assert.match(choices, /"picked"/)
    assert.equal(new Schema(JSON.parse(choices))('gone'), 'gone')
    fork.dispose()
    assert.doesNotMatch(JSON.stringify(app.schema.get('agentdir.agent')), /"picked"/)
  })

  it('gathers channels from everywhere, and waits for no bot', async () => {
    class ListingBot extends TestBot {
      getGuildList = this.config.guilds
      getChannelList = async () => ({
        data: [
          { id: 'c1', name: 'General', type: 0 },
          { id: 'c2', name: 'A category', type: 2 },
        ],
      })
    }
    const lists = {
      good: async () => ({ data: [{ id: 's', name: 'Tabletop' }] }),
      silent: () => new Promise(() => undefined),
      failing: () => Promise.reject(new Error('rate limited')),
    }
    const { app, ask } = await startSuite({})
    for (const [platform, guilds] of Object.entries(lists)) {
      const fork = app.plugin((ctx) => void new ListingBot(ctx, { platform, guilds }))
      afterTest(() => fork.dispose())
    }
    await until(() => app.bots.filter((bot) => bot.status === 1).length === 4)
    await app.database.createChannel('old', '42', { assignee: 'bot' })
    await ask('hello', { name: 'Alice' })

    const list = app.agentdir.bindings.list.bind(app.agentdir.bindings)
    const ids = async (query) => (await list(query)).channels.map((it) => it.channel.channelId)
    await until(async () => (await list()).total === 3)
    assert.deepEqual(await ids({}), ['private:alice', 'c1', '42'])
    assert.deepEqual(await ids({ search: 'table GEN' }), ['c1'])
    assert.deepEqual(await ids({ offset: 2, limit: 1 }), ['42'])
    assert.deepEqual((await list()).unlisted, [
      { platform: 'silent', selfId: 'bot', problem: undefined },
      { platform: 'failing', selfId: 'bot', problem: 'rate limited' },
    ])
  })
})
