import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, allTextOf, GROUP, MENTION, onEachHost } from '../conformance/on-each-host'
import { callTool, textsOf } from '../support/model'
import { PNG, startSuite } from '../support/suite'
import { until } from '../support/wait'
import { startDiscord } from './discord'
import { AT_BOT, startOneBot, text } from './onebot-server'
import { startQQ } from './qq'
import { reloadHost } from './stored'

const FRIEND = {
  'agent.acl': 'replies { bubbles = true  reactions = true }',
  'stickers/开心.png': Buffer.from(PNG, 'base64'),
}
const STORY = `先说第一件事。${'然后是很长的第二件事'.repeat(4)}。`
const spoken = ({ replies }) => replies.filter(({ byModel }) => byModel).map(({ text }) => text)

onEachHost('a reaction', (_, host) => {
  it('goes with words, or in the place of a note that there are none', async () => {
    const { say, state, model, edit, ledger } = await startOneBot('NapCat', host)
    await edit('gm', { 'agent.acl': 'replies { reactions = true }\nwill { keywords = ["上岸"] }' })
    const turns = [
      [[text('上岸了')], '[react: 🎉] (no reply)'],
      [[AT_BOT, text(' 夸我')], '[react: 👍] 真棒'],
    ] as const
    for (const [index, [message, answer]] of turns.entries()) {
      model.reset()
      model.script(answer)
      model.otherwise({ content: '' })
      await say([...message])
      await ledger('turn', index + 1)
    }
    await until(() => state.sent.length > 0)
    assert.deepEqual(state.sent, [[text('真棒')]])
    assert.deepEqual(state.reactions, [
      ['101', '127881'],
      ['102', '128077'],
    ])
  })
})

describe('stickers and reactions', () => {
  it('reach OneBot, and a refused reaction does not cost the words', async () => {
    const { say, state, model, edit, ledger, logs } = await startOneBot()
    await edit('gm', FRIEND)
    model.script('[react: 👍]', '好耶 [sticker: 开心]', '[react: thumbs] 好')
    await say([AT_BOT, text(' 我考过了')])
    assert.deepEqual([state.reactions, state.sent], [[['101', '128077']], []])
    assert.deepEqual(spoken((await ledger('turn'))[0]), ['[react: 👍]'])
    await say([AT_BOT, text(' 夸我')])
    await say([AT_BOT, text(' 再夸')])
    assert.deepEqual(
      state.sent.map(([{ type, data }]) => data.text ?? type),
      ['好耶', 'image', '好'],
    )
    assert.match(logs.join('\n'), /gm did not react with "thumbs"/)

    state.result = { status: 'failed', retcode: 1200 }
    model.script('[react: 👍] 还是好')
    await say([AT_BOT, text(' 再来')])
    assert.deepEqual(state.sent.at(-1), [text('还是好')])
    assert.match(logs.join('\n'), /could not send the sticker or reaction "👍"/)
  })

  it('reach Discord', async () => {
    const { say, sent, server, model, edit } = await startDiscord()
    await edit('gm', FRIEND)
    model.script('[react: 🎉] Well done [sticker: 开心]')
    await say('<@20002> I passed', { mentions: [{ id: '20002', username: 'Bot' }] })
    assert.ok(server.routes.includes('PUT /channels/555/messages/101/reactions/%F0%9F%8E%89/@me'))
    assert.deepEqual([sent[0].content, sent[1].file], ['Well done', PNG])
  })

  it('cost the words nothing when the file has gone, and tokens only where they are used', async () => {
    const { ask, model, root } = await startSuite({
      agents: { gm: FRIEND, plain: {} },
      config: { bindings: [{ agent: 'plain', channelId: 'group' }, { agent: 'gm' }] },
    })
    model.script(() => (rmSync(join(root, 'gm/stickers/开心.png')), '好 [sticker: 开心]'), 'Hi')
    assert.deepEqual(await ask('hi'), ['好'])
    assert.doesNotMatch(allTextOf(model.requests[0]), /\[react/)
    await ask(`${MENTION} hi`, GROUP)
    assert.doesNotMatch(allTextOf(model.requests[1]), /sticker|\[react|as people chat/)
  })
})

describe('bubbles', () => {
  it("fit official QQ's five replies, with every word and the sticker", async () => {
    const { say, sent, refused, uploads, model, edit } = await startQQ()
    await edit('gm', FRIEND)
    const answer = [...'一二三四五六七八'].map((it) => `第${it}。`).join('')
    model.script(
      { ...callTool('evalJsCode', { code: '1' }), content: '等等。我看看。' },
      `${answer}[sticker: 开心]`,
    )
    await say('m1')
    assert.deepEqual([refused, uploads.length, sent.length <= 5], [[], 1, true])
    assert.equal(sent.map(({ content = '' }) => content.trim()).join(''), `等等。我看看。${answer}`)
  })

  it('end at a stop, and the ledger and the stored history hold what was said', async () => {
    const suite = await startSuite({ agents: { gm: FRIEND } })
    const { ask, bot, model, ledger } = suite
    model.script(STORY, '嗯')
    const asked = ask(`${MENTION} 讲讲`, GROUP)
    await until(() => bot.sent.length === 1)
    await Promise.all([ask('agentdir.stop', ADMIN), asked])
    const [turn] = await ledger('turn')
    assert.deepEqual([turn.outcome, spoken(turn)], ['stopped', ['先说第一件事。']])
    assert.ok(!bot.sent.some(({ text }) => text.includes('第二')))
    await reloadHost(suite.app)
    await ask(`${MENTION} 还在吗`, GROUP)
    assert.deepEqual(textsOf(model.requests[1], 'assistant'), ['先说第一件事。'])
  })

  it("go on through a murmur and others' talk, and are thought over once the member says more", async () => {
    const { ask, bot, model } = await startSuite({ agents: { gm: FRIEND } })
    model.script(`先说第一件事。${STORY.replace('第一', '别的')}`)
    model.otherwise('总之是第二件事')
    const asked = ask(`${MENTION} 讲讲`, GROUP)
    await until(() => bot.sent.length === 1)
    const talk = [
      ask('哈哈哈', GROUP),
      ask('<at id="bob"/> 你也来听', GROUP),
      ask('今天吃什么', { ...GROUP, userId: 'bob' }),
    ]
    await until(() => bot.sent.length === 2)
    await Promise.all([asked, ...talk, ask('说重点', GROUP)])
    await until(() => bot.sent.length === 3)
    assert.deepEqual(
      bot.sent.map(({ text }) => text),
      ['先说第一件事。', '先说别的件事。', '总之是第二件事'],
    )
    assert.match(allTextOf(model.requests[1]), /broke off/)
    await ask('我先走了', GROUP)
    assert.equal(model.requests.length, 2)
  })
})
