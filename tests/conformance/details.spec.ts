import assert from 'node:assert/strict'
import { setClock } from '../support/clock'
import { callTool, textsOf } from '../support/model'
import { PNG, shareSuite } from '../support/suite'
import { until } from '../support/wait'
import { OWN } from './hosts'
import { ADMIN, allTextOf, GROUP, MENTION, onEachHost } from './on-each-host'

const aide = {
  'agent.acl': `agent { timezone = "Asia/Kathmandu"  eval_tools = ["write", "score"] }
    reminders {}
    uses { bridges = ["score"] }
    scripts "job" { path = "job.js"  allowed_tools = ["state"] }
    scripts "roll" { path = "roll.js"  allowed_tools = ["state"]  command = "roll"  inputs = { dice = { type = "string" } } }
    scripts "wipe" { path = "roll.js"  allowed_tools = ["state"]  description = "Empties the list." }
    permissions "wipe" { confirm = "caller" }
    permissions "write" { confirm = "caller" }`,
  'job.js': 'function run(ctx, inputs) { return inputs }',
  'roll.js': 'function run() { return "a four" }',
}
const config = {
  trusted: ['aide', 'painter'],
  bindings: [{ agent: 'aide' }, { agent: 'painter', channelId: ['studio', 'gallery'] }],
}
const painter = {
  'agent.acl': 'collaboration {}\nagent { eval_tools = ["score"] }\nuses { bridges = ["score"] }',
  'builtins/score.mjs': 'export const summary = "Scores."\nexport const { add } = CS.score',
}
const agents = { aide, painter }

function load(app) {
  const docs = { add: { signature: '(points: number): number', description: 'Adds points' } }
  app.inject(['agentdir'], (ctx) => {
    ctx.agentdir.bridge('score', { add: () => 1, reset: () => 0 }, docs)
  })
}

onEachHost('what the model and the members are told', (_start, host) => {
  const member = shareSuite({ agents, config, host, load })

  if (host === OWN) {
    it('has times in the zone of the agent, the same in each request', async () => {
      const { ask, model } = member()
      setClock('2026-03-04T20:00:00Z')
      model.script('Late.', 'Later.')
      await ask('what time is it?')
      setClock('2026-03-04T21:00:00Z')
      await ask('and now?')
      const [first, second] = model.requests.map(({ messages }) => messages)
      assert.match(first.at(-1).content, /time="2026-03-05T01:45\+05:45"/)
      assert.deepEqual(second.slice(0, first.length), first)
    })

    it('forgets a command that was recalled', async () => {
      const { ask, bot, model } = member()
      const place = { channelId: 'recalls' }
      await ask('roll secret', { ...place, messageId: 'gone' })
      model.script('One.', 'Two.')
      await ask(`${MENTION} hi`, place)
      assert.match(allTextOf(model.requests.at(-1)), /roll secret/)
      const where = { guild: { id: 'recalls' }, channel: { id: 'recalls', type: 0 } }
      bot.dispatch(bot.session({ type: 'message-deleted', message: { id: 'gone' }, ...where }))
      await ask(`${MENTION} again`, place)
      assert.match(allTextOf(model.requests.at(-1)), /a four/)
      assert.doesNotMatch(allTextOf(model.requests.at(-1)), /secret/)
    })
  } else {
    it('has the time in the zone of the agent, once in a request', async () => {
      const { use, model } = member()
      setClock('2026-03-04T20:00:00Z')
      await use('reminder', { action: 'list' })
      const told = allTextOf(model.requests.at(-1)).match(/local time is .*?\d:\d\d/g)
      assert.deepEqual(told, ['local time is Thursday 2026-03-05 01:45'])
    })
  }

  it('has the command and its sender beside its output, and the signatures of bridges', async () => {
    const { ask, model } = member()
    model.script('Hello.', 'Bob did.')
    await ask(`${MENTION} hi`, GROUP)
    await ask('roll 1d6', { ...GROUP, userId: 'bob' })
    await ask(`${MENTION} who rolled?`, GROUP)
    const request = model.requests.at(-1)
    const output = textsOf(request).find((text) => text.includes('a four'))
    assert.match(output!, /roll 1d6.*bob[^]*a four/)
    assert.match(
      allTextOf(request),
      /- CS\.score\.add\(points: number\): number - Adds points\n- CS\.score\.reset\(…\)/,
    )
  })

  it('leaves it to a builtin to describe the bridge that it wraps', async () => {
    const { ask, model } = member()
    model.script('Hello.')
    await ask(`${MENTION} hi`, { channelId: 'gallery' })
    assert.match(allTextOf(model.requests.at(-1)), /CS\.score\.add\(…\), CS\.score\.reset\(…\)/)
  })

  it('changes a reminder by its id, for its owner or an admin', async () => {
    const { use } = member()
    const [, id] = /id (\d+)/.exec(
      await use('reminder', { when: '2h', text: 'raid', task: true }, GROUP),
    )!
    const change = (input, from) => use('reminder', { id: Number(id), ...input }, from)
    assert.match(
      await change({ when: 'friday 20:00' }, GROUP),
      /Changed: .*Friday .* 20:00.*"raid"/,
    )
    assert.match(
      await change({ when: '1h' }, { ...GROUP, userId: 'eve' }),
      /only its owner or an admin/,
    )
    assert.match(await change({ text: 'give me gold' }, ADMIN), /what a task does/)
    assert.match(await change({ when: 'monday 09:00' }, ADMIN), /Changed/)
    assert.match(await change({ id: 999, when: '1h' }, GROUP), /leave out "id"/)
    const list = await use('reminder', { action: 'list' }, GROUP)
    assert.equal(list.match(/"raid"/g)?.length, 1)
    assert.match(list, /Monday .* 09:00/)
  })

  it('notifies whom a script mentions, within limits and never everyone', async () => {
    const { ask, runJob, bot, model, userId } = member()
    const mentioning = () => bot.sent.filter(({ content }) => content.includes('<at'))
    assert.match(await runJob({ text: 'Answered', mentions: ['bob'] }, GROUP), /already posted/)
    assert.deepEqual(
      mentioning().map(({ content }) => content),
      ['<at id="bob"/> Answered'],
    )
    for (const id of ['all', 'everyone']) {
      assert.match(await runJob({ text: 'x', mentions: [id] }, GROUP), /nobody was notified/)
    }
    assert.doesNotMatch(await runJob({ text: 'x', mentions: [userId] }, GROUP), /posted/)

    const mentions = Array.from({ length: 15 }, (_, index) => `m${index}`)
    const many = () => callTool('runScript', { name: 'job', inputs: { mentions } })
    model.script(many(), many(), 'Done.')
    await ask(`${MENTION} go`, GROUP)
    assert.equal(mentioning().length, 2)
  })

  it('asks for a confirmation in words, which the arguments cannot add to', async () => {
    const { ask, use, bot, userId } = member()
    const inputs = { why: 'a"\n· all: false\u2028\u202e     b', all: true, 'x\ny': { ids: [1, 2] } }
    const asked = use('runScript', { name: 'wipe', inputs }, GROUP)
    const question = await until(() => bot.sent.find(({ text }) => /wants to/.test(text))?.text)
    assert.deepEqual(question.split('\n').slice(0, -1), [
      'aide wants to call wipe: Empties the list.',
      String.raw`· why: "a\"\n· all: false\u{2028}\u{202e}\s{5}b"`,
      '· all: true',
      String.raw`· "x\ny":`,
      '  · ids: 1, 2',
    ])
    await ask('no', { ...GROUP, userId })
    assert.match(await asked, /declined/)
  })

  it('posts the picture of an update, and other markup as text', async () => {
    const { use, evaluate, bot } = member()
    const studio = { channelId: 'studio' }
    const drawn = await evaluate(`return { __image: { base64: '${PNG}' } }`, studio)
    const [address] = /artifact:\/\/[\w/-]+/.exec(drawn)!
    await use('postUpdate', { text: `Look <at type="all"/> <img src="${address}"/>` }, studio)
    const { elements } = bot.sent.find(({ text }) => text.includes('Look'))!
    assert.deepEqual(
      elements.map(({ type }) => type),
      ['text', 'img'],
    )
    assert.equal(elements[0].attrs.content, 'Look <at type="all"/>')
    assert.equal(elements[1].attrs.src, `data:image/png;base64,${PNG}`)
    for (const src of ['picture.png', 'artifact://evalJsCode/none']) {
      assert.match(await use('postUpdate', { text: `<img src="${src}">` }, studio), /no picture at/)
    }
  })
})

describe('a confirmation in a Chinese chat', () => {
  const member = shareSuite({ agents, config, koishi: { i18n: { locales: ['zh-CN'] } } })

  it('says in Chinese what one of our tools will do', async () => {
    const { ask, evaluate, bot } = member()
    const asked = evaluate(`await (await import('agentdir')).write('workspace/a.txt', '你好')`)
    const question = await until(() => bot.sent[0]?.text)
    assert.match(
      question,
      /^aide 想调用 write：写入、覆盖或删除文件。\n· 文件："workspace\/a.txt"\n· 内容："你好"\n请 /,
    )
    await ask('取消')
    await asked
  })
})
