import assert from 'node:assert/strict'
import { textsOf } from '../../../tests/support/model'
import { startSuite } from '../../../tests/support/suite'

const GROUP = { channelId: 'group' }

const agents = {
  first: { 'agent.acl': 'agent { description = "The <b>first</b>" }' },
  second: {
    'skills/good.md': '---\ndescription: Use when: dice\n---\nRoll.',
    'skills/bad.md': 'name: bad\ndescription: Lacks its fence\n---\nBody.',
  },
  broken: { 'instructions.md': '' },
}

async function start(options = {}) {
  const suite = await startSuite({ agents, ...options })
  suite.model.otherwise((request) => /You are (\S+)\./.exec(textsOf(request, 'system')[0])[1])
  return { ...suite, who: async (from) => (await suite.ask('<at id="bot"/> who?', from))[0] }
}

describe('the agentdir commands', () => {
  it('refuse a member, each of them', async () => {
    const { ask, who } = await start()
    for (const command of [
      'list',
      'status',
      'bind second',
      'unbind',
      'reload',
      'approve',
      'revoke',
      'stop',
      'mute 1m',
      'pause',
      'resume',
      'why',
      'usage',
    ]) {
      assert.deepEqual(await ask(`agentdir.${command}`, GROUP), ['Low authority.'])
      assert.deepEqual(await ask(`agentdir ${command}`, GROUP), ['Low authority.'])
    }
    assert.equal(await who(GROUP), 'first')
  })

  it('tell a user their id, by which the configuration makes them an operator', async () => {
    const { ask } = await start({ config: { operators: ['test:bob'] } })
    assert.match((await ask('agentdir', { userId: 'bob' }))[0], /You are test:bob\.$/)
    assert.match((await ask('agentdir.bind', { userId: 'bob' }))[0], /^Name an agent\./)
    for (const command of ['bind second', 'status', 'approve']) {
      assert.deepEqual(await ask(`agentdir.${command}`, { userId: 'mallory' }), ['Low authority.'])
    }
  })

  it('know the admins of a Discord server by what their roles permit', async () => {
    const { ask, bot } = await start({ platform: 'discord' })
    const roles = [
      { id: 'mods', permissions: '32' },
      { id: 'fans', permissions: '2048' },
    ]
    bot.getChannel = async (id) => ({ id, type: 0 })
    bot.internal = { getGuild: async () => ({ owner_id: 'founder', roles }) }
    const mayStop = async (userId, role) => {
      const from = { ...GROUP, userId, event: { member: { roles: [{ id: role }] } } }
      return (await ask('agentdir.stop', from))[0] !== 'Low authority.'
    }
    assert.deepEqual(
      [
        await mayStop('founder', 'fans'),
        await mayStop('ann', 'mods'),
        await mayStop('bob', 'fans'),
      ],
      [true, true, false],
    )
  })

  it('list the agents with their health', async () => {
    const { operate } = await start()
    assert.deepEqual((await operate('agentdir.list')).split('\n'), [
      'broken: not running, because the files have an error',
      'first: running — The <b>first</b>',
      'second: running, with 2 problem(s)',
    ])
  })

  it('show a channel’s agent, with its problems at their lines, in the user’s language', async () => {
    const { operate } = await start({ koishi: { i18n: { locales: ['zh-CN'] } } })
    await operate('agentdir.bind second')
    const status = await operate('agentdir.status')
    assert.match(
      status,
      /^本频道由 second 负责（为此频道单独指定）。\nsecond：运行中，有 2 个问题\n/,
    )
    assert.match(status, /skills\/bad\.md:1: 警告: .*\nskills\/good\.md:2: 警告: /)
    assert.match(status, /技能 2 个/)
  })

  it('bind over the configuration, and unbind one layer at a time', async () => {
    const { operate, who } = await start()
    await operate('agentdir.bind second', GROUP)
    assert.equal(await who(GROUP), 'second')
    assert.equal(await who({ channelId: 'elsewhere' }), 'first')

    assert.match(await operate('agentdir.unbind', GROUP), /first .* configuration\.\nRun .* again/)
    assert.equal(await who(GROUP), 'first')
    assert.equal(await operate('agentdir.unbind', GROUP), 'No agent serves this channel.')
    assert.equal(await who(GROUP), undefined)
  })

  it('bind no agent that is unknown or broken', async () => {
    const { operate, who } = await start()
    assert.equal(
      await operate('agentdir.bind &lt;at type="all"/&gt;', GROUP),
      'There is no agent "<at type="all"/>". There are: broken, first, second',
    )
    assert.match(await operate('agentdir.bind broken', GROUP), /not running.*\ninstructions\.md/)
    assert.equal(await who(GROUP), 'first')
  })

  it('reload on request', async () => {
    const { operate, app } = await start()
    const [, before] = app.agentdir.list()
    assert.equal(await operate('agentdir.reload first'), 'first: running')
    assert.notEqual(app.agentdir.list()[1].snapshot, before.snapshot)
    assert.match(await operate('agentdir.reload ../first'), /There is no agent/)
    assert.match(await operate('agentdir.reload'), /^broken: .*\nfirst: .*\nsecond: /)
  })
})

describe('a Discord thread', () => {
  const thread = { channelId: 'thread', guildId: 'server' }
  const parent = { channelId: 'general', guildId: 'server' }

  async function startDiscord(bindings) {
    const suite = await start({ platform: 'discord', config: { bindings } })
    const asked = []
    suite.bot.getChannel = async (id) => {
      asked.push(id)
      if (id === 'hidden') throw new Error('Missing Access')
      return { id, type: 0, parentId: id === 'thread' ? 'general' : null }
    }
    return { ...suite, asked }
  }

  it('follows its channel, unless it has a binding of its own', async () => {
    const { who, operate, asked } = await startDiscord([
      { agent: 'second', guildId: 'server' },
      { agent: 'first', channelId: 'general' },
    ])
    assert.equal(await who(thread), 'first')
    await operate('agentdir.bind second', parent)
    assert.equal(await who(thread), 'second')
    await operate('agentdir.bind first', thread)
    assert.deepEqual([await who(thread), await who(parent)], ['first', 'second'])
    assert.deepEqual(asked, ['thread', 'general'])
  })

  it('is served as a plain channel when Discord does not say', async () => {
    const { who, logs } = await startDiscord([{ agent: 'second', guildId: 'server' }])
    assert.equal(await who({ channelId: 'hidden', guildId: 'server' }), 'second')
    assert.match(logs.join('\n'), /hidden is a thread: Missing Access/)
  })
})
