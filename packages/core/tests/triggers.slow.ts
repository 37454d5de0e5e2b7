import assert from 'node:assert/strict'
import { User } from 'koishi'
import { testDirectory } from 'koishi-plugin-agentdir'
import { TestBot } from '../../../tests/support/bot'
import { afterTest } from '../../../tests/support/cleanup'
import { setClock } from '../../../tests/support/clock'
import { tempFolder } from '../../../tests/support/files'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const GROUP = { channelId: 'group' }
const AT = '<at id="bot"/>'
const IP = 'triggers "ip" { keywords = ["ip", "地址"]  reply = "IP"  cooldown = "0s" }'

function withScript(source: string, acl: string) {
  const files = scriptAgent(source, ['state'], 'command = "job"')
  return { ...files, 'instructions.md': 'Be brief.', 'agent.acl': `${files['agent.acl']}\n${acl}` }
}

describe('triggers', () => {
  it('find words however they are typed, and no pattern stalls them', async () => {
    const acl = String.raw`${IP}
      triggers "slow" { pattern = '^(a+)+$'  reply = "slow" }
      triggers "ask" { pattern = '[\u4e00-\u9fa5]吗？'  reply = "ask" }
      triggers "there" { keywords = "here"  reply = "there"  channels = ["other"] }
      triggers "qq" { pattern = 'qq\s*(\d+)(x)?'  script = "job" }`
    const aide = withScript('const run = (ctx, it) => JSON.stringify(it)', acl)
    const { ask, model } = await startSuite({ agents: { aide } })
    for (const text of ['IP?', '服务器ｉｐ多少', '求地址啊', '地\u200b址']) {
      assert.deepEqual(await ask(text, GROUP), ['IP'], text)
    }
    for (const text of ['ship it', 'ipad', 'here', `${'a'.repeat(5000)}!`]) {
      assert.deepEqual(await ask(text, GROUP), [], text)
    }
    assert.deepEqual(await ask('ok', { ...GROUP, quote: { id: 'q', content: 'ip' } }), [])
    assert.deepEqual(await ask('在吗？', GROUP), ['ask'])
    assert.deepEqual(await ask('ip'), ['IP'])
    const [inputs] = await ask('加ＱＱ １２３', { ...GROUP, messageId: 'm1', name: '小爱' })
    assert.deepEqual(JSON.parse(inputs), {
      trigger: 'qq',
      text: '加ＱＱ １２３',
      messageId: 'm1',
      member: { id: 'alice', name: '小爱', isAdmin: false },
      match: 'QQ 123',
      groups: ['123', ''],
    })
    assert.equal(model.requests.length, 0)
  })

  it('rest for the channel or, with a script, for each member', async () => {
    const acl = `triggers "hi" { keywords = "hi"  reply = "Hello" }
      triggers "spam" { keywords = "spam"  script = "job" }`
    const aide = withScript('const run = (ctx, { member }) => member.id', acl)
    const { ask, bot, model } = await startSuite({ agents: { aide } })
    async function together(content: string) {
      bot.sent.length = 0
      const members = ['ann', 'bob', 'ann']
      await Promise.all(members.map((userId) => bot.receive({ ...GROUP, content, userId })))
      return bot.sent.map(({ text }) => text).sort()
    }
    setClock('2026-03-04T02:00:00Z')
    assert.deepEqual(await together('hi'), ['Hello'])
    assert.deepEqual(await together('spam'), ['ann', 'bob'])
    assert.deepEqual(await ask('hi', { channelId: 'other' }), ['Hello'])
    model.script('Hi yourself.')
    assert.deepEqual(await ask(`${AT} hi`, GROUP), ['Hi yourself.'])
    setClock('2026-03-04T02:00:30Z')
    assert.deepEqual(await together('hi'), ['Hello'])
  })

  it('go on to the next, and to the agent, if a script returns nothing or fails', async () => {
    const source = `function run(ctx, { text }) {
      if (text.includes('throw')) throw new Error('broken')
      if (text.includes('keep')) return ''
    }`
    const acl = `triggers "all" { keywords = "x"  script = "job"  cooldown = "0s" }\n${IP}`
    const suite = await startSuite({ agents: { aide: withScript(source, acl) } })
    const { ask, bot, model, ledger } = suite
    assert.deepEqual(await ask('x ip', GROUP), ['IP'])
    assert.deepEqual(await ask(`${AT} x ip keep`, { ...GROUP, messageId: 'gone' }), [])
    model.script('One.', 'Two.')
    assert.deepEqual(await ask(`${AT} x`, GROUP), ['One.'])
    assert.deepEqual(await ask(`${AT} x throw`, GROUP), ['Two.'])
    assert.match((await ledger('turn', 7)).at(-2).error, /broken/)

    const where = { guild: { id: 'group' }, channel: { id: 'group', type: 0 } }
    bot.dispatch(bot.session({ type: 'message-deleted', message: { id: 'gone' }, ...where }))
    const isKept = async () => JSON.stringify(await ledger('turn')).includes('ip keep')
    await until(async () => !(await isKept()), 'the ledger to forget a recalled message')
  })

  it('leave out commands, bots, ignored members and a muted channel, and end a loop', async () => {
    const aide = withScript('const run = () => "ran"', IP)
    const { app, ask, operate } = await startSuite({ agents: { aide } })
    assert.deepEqual(await ask(`${AT} job ip`, GROUP), ['ran'])
    assert.deepEqual(await ask('ip', { ...GROUP, event: { user: { id: 'b', isBot: true } } }), [])
    await app.database.createUser('test', 'troll', { authority: 1, flag: User.Flag.ignore })
    assert.deepEqual(await ask('ip', { ...GROUP, userId: 'troll' }), [])

    let answers = 0
    while (answers < 40 && (await ask('ip', { ...GROUP, userId: 'echo' })).length > 0) answers++
    assert.equal(answers, 25)
    assert.match(await operate('agentdir.why', GROUP), /too often[^]*by the trigger "ip"/)
    assert.deepEqual(await ask('ip', GROUP), ['IP'])
    await operate('agentdir.mute 1h', GROUP)
    assert.deepEqual(await ask('ip', GROUP), [])
  })

  it('act once with two bots, and for a message that is delivered again after a reload', async () => {
    const { app, bot, ask, fork } = await startSuite({ agents: { aide: { 'agent.acl': IP } } })
    await ask('hello', GROUP)
    const loaded = app.plugin(TestBot, { selfId: 'twin' })
    afterTest(() => loaded.dispose())
    const twin = await until(() => app.bots.find((it) => it.selfId === 'twin' && it.isActive))
    for (const content of ['ip', '<at id="twin"/> ip']) {
      await Promise.all([bot, twin].map((it) => it.receive({ ...GROUP, content })))
    }
    assert.deepEqual([bot.sent.length, twin.sent.length], [1, 1])

    const message = { ...GROUP, messageId: 'm1', event: { timestamp: Date.now() } }
    assert.deepEqual(await ask(`${AT} ip`, message), ['IP'])
    fork.restart()
    await app.lifecycle.flush()
    assert.deepEqual(await ask(`${AT} ip`, message), [])
  })

  it('are staged in a folder test', async () => {
    const acl = `triggers "hi" { keywords = "hi"  reply = "Hello" }
      triggers "job" { keywords = "work"  script = "job" }
      triggers "lag" { keywords = "lag"  prompt = "lag.md" }`
    const steps = [
      { say: '@bot hi', expect: { replies: 'Hello' } },
      { say: 'hi', expect: { silent: true } },
      { wait: '30s' },
      { say: 'hi', expect: { replies: 'Hello' } },
      { say: 'to work', expect: { calls: 'job', replies: 'ran' } },
      { say: 'so much lag', model: [{ say: 'Restart.' }], expect: { replies: 'Restart' } },
    ]
    const files = { 'lag.md': 'Help.', 'tests/a.yml': JSON.stringify({ steps }) }
    const folder = tempFolder({ ...withScript('const run = () => "ran"', acl), ...files })
    const [{ failure }] = (await testDirectory(folder)).tests[0].runs
    assert.equal(failure, undefined)
  })
})
