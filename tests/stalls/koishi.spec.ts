import assert from 'node:assert/strict'
import { h } from 'koishi'
import { startDiscord } from '../adapters/discord'
import { AT_BOT, startOneBot, text } from '../adapters/onebot-server'
import { textsOf } from '../support/model'
import { startSuite } from '../support/suite'

/** Each of these texts once took many times as long. */
async function assertQuick(work: () => Promise<unknown>) {
  const before = process.cpuUsage()
  await work()
  const ms = process.cpuUsage(before).user / 1000
  assert.ok(ms < 1000, `it took ${ms} ms of processor time`)
}

const BREAKS = `x${'\n'.repeat(3998)}x`

describe('a text made to stall the bot', () => {
  it('passes through Koishi where no agent serves, and commands get it whole', async () => {
    const { app, ask } = await startSuite({})
    app.command('size <words:rawtext>').action((_, words) => String(words.length))
    await assertQuick(async () => assert.deepEqual(await ask(`size ${BREAKS}`), ['4000']))
    await assertQuick(() => ask('<'.repeat(4000)))
    await assertQuick(() => ask('$('.repeat(1000) + '<a/>'.repeat(2000)))
    assert.deepEqual(await ask('size $(size abcdefghijkl)'), ['2'])
  })

  it("meets Koishi's own parser again once the last core has gone", async () => {
    const own = { ...h }
    const [one, other] = [await startSuite({}), await startSuite({})]
    one.fork.dispose()
    assert.notEqual(h.parse, own.parse)
    assert.equal(h.transform('a<b/>', { b: 'c' }), 'ac')
    assert.equal(h.parse('{0}', ['filled']).join(''), 'filled')
    other.fork.dispose()
    assert.deepEqual({ ...h }, own)
  })

  it('is sent as it was written, if a model wrote it', async () => {
    const { say, model, state } = await startOneBot()
    const links = '[a]('.repeat(3000)
    model.script('**One**', links, '**Two** [a](b)')
    await say([AT_BOT, text('go')])
    await assertQuick(() => say([AT_BOT, text(BREAKS)]))
    await say([AT_BOT, text('again')])
    const sent = state.sent.map(([{ data }]) => data.text)
    assert.deepEqual([sent.shift(), sent.pop(), sent.join('')], ['One', 'Two a (b)', links])
  })

  it('gets past the Discord adapter, also when it is quoted or sent', async () => {
    const { say, written, model, sent } = await startDiscord()
    const emoji = '<:'.repeat(2000)
    await say('<@20002> keep <: and a:b', { mentions: [{ id: '20002' }] })
    assert.match(textsOf(model.requests[0], 'user').join(), /keep <: and a:b/)
    await assertQuick(() => say(emoji))
    const message_reference = { channel_id: '555', message_id: written(emoji).id }
    await assertQuick(() => say('look', { type: 19, message_reference }))
    model.script(emoji.repeat(3))
    await assertQuick(() => say('<@20002> go', { mentions: [{ id: '20002' }] }))
    assert.ok(sent.length > 6)
  })
})
