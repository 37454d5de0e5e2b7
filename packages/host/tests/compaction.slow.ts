import assert from 'node:assert/strict'
import { mkdirSync, renameSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { textsOf } from '../../../tests/support/model'
import { until } from '../../../tests/support/wait'
import { allOf, isSummary, start } from './compaction-setup'
import { event, historyFiles, startHost } from './support'

describe('host: a bounded history', () => {
  it('keeps an excerpt when a summary is empty or rejected, and pays only once', async () => {
    const { model, say } = await start({}, { maxContextTokens: 1500 })
    const summaries = () => model.requests.filter(isSummary).length
    await say('hi')
    await say('chat-history.compact')
    await say('I am ZORBA')
    model.otherwise((request) => (isSummary(request) ? '' : 'ok'))
    await say('chat-history.compact')
    const paid = summaries()
    await say('chat-history.compact')
    assert.equal(summaries(), paid)

    const rejected = { error: { message: 'refused' }, status: 400 }
    model.otherwise((request) => (isSummary(request) ? rejected : 'ok'))
    await say(`first ${'x'.repeat(8000)}`)
    await say('second')
    await say('third')
    assert.equal(summaries(), paid + 1)
    const [summary] = textsOf(model.requests.at(-1), 'user')
    assert.match(summary, /digest 1[^]*ZORBA[^]*first x/)
    assert.ok(summary.length < 1000)
  })

  it('holds nothing in memory that the summary stands for', async () => {
    let storage
    const { service, say } = await start(
      { init: (runtime) => void ({ storage } = runtime) },
      { maxContextTokens: 1500 },
    )
    for (let turn = 0; turn < 14; turn++) await say(`m${turn} ${'x'.repeat(400)}`)
    for (const place of ['in memory', 'read again']) {
      await say(place)
      const kept = JSON.stringify(storage.read())
      assert.match(kept, /m13 x/, place)
      assert.doesNotMatch(kept, /m0 x/, place)
      service.agent.refresh()
    }
  })

  it('answers, and pays once, when the summary cannot be saved', async () => {
    const { baseDir, bot, model, say, logs } = await start({}, { maxContextTokens: 1500 })
    await say('first')
    mkdirSync(join(dirname(historyFiles(baseDir)[0]), 'summary.json.tmp'))
    for (let turn = 0; turn < 14; turn++) await say(`m${turn} ${'x'.repeat(400)}`)
    assert.deepEqual(
      bot.sent.map(({ text }) => text),
      Array(15).fill('ok'),
    )
    assert.equal(model.requests.filter(isSummary).length, 1)
    assert.match(logs.join('\n'), /summary\.json was not saved.*EISDIR/)
  })

  it('lets hidden talk neither push out the conversation nor into a summary', async () => {
    let storage
    const { app, service, model, say } = await start(
      { init: (runtime) => void ({ storage } = runtime) },
      { maxContextTokens: 2000, chat: { contextMessages: 3 } },
    )
    const group = { channelId: 'g' }
    await app.database.createUser('test', 'op', { authority: 4 })
    await say('<at id="bot"/> I am ZORBA', group)
    for (let n = 0; n < 60; n++) await say(`chatter ${'x'.repeat(n < 55 ? 3000 : 1)}`, group)
    for (const place of ['in memory', 'read again']) {
      await say('<at id="bot"/> who am I?', group)
      assert.match(textsOf(model.requests.at(-1), 'user')[0], /^\[message.*\n.*ZORBA/, place)
      assert.ok(storage.read().length < 35, place)
      service.agent.refresh()
    }

    for (let n = 0; n < 10; n++) await say('aside', group)
    await say('chat-history.compact', { ...group, userId: 'op' })
    assert.deepEqual(model.requests.map(isSummary), [false, false, false, true])
    assert.equal(allOf(model.requests[3]).match(/chatter/g).length, 3)
    assert.equal(allOf(model.requests[3]).match(/aside/g).length, 4)
  })

  it('recovers from an overflow within the step, and keeps to the smaller window', async () => {
    let steps = 0
    const { model, say, replies } = await start({ prepareStep: () => void steps++ })
    const overflow = { error: { message: 'maximum context length exceeded' }, status: 400 }
    model.otherwise((request) => (allOf(request).length > 6000 ? overflow : 'ok'))
    for (let turn = 0; turn < 8; turn++) await say(`m${turn} ${'x'.repeat(1200)}`)
    assert.equal(model.requests.filter((request) => allOf(request).length > 6000).length, 1)
    assert.ok(model.requests.some(isSummary))

    await say(`start ${'x'.repeat(15_000)} end`)
    assert.match(allOf(model.requests.at(-1)), /start x+\n\[… left out …\]\nx+ end/)
    assert.deepEqual([replies(), steps], [Array(9).fill('ok'), 9])
  })

  it('reads on across days, and deletes the days beyond retentionDays', async () => {
    const before = await start()
    for (const [day, age] of Object.entries({ '2020-01-01': 91, '2020-01-02': 89 })) {
      await before.say(`aged ${age}`)
      const today = historyFiles(before.baseDir).sort().at(-1)
      const time = new Date(Date.now() - age * 86_400_000)
      utimesSync(today, time, time)
      renameSync(today, join(dirname(today), `${day}.jsonl`))
    }
    await before.say('fresh')
    await before.stop()

    const { model, say, baseDir } = await startHost({}, { baseDir: before.baseDir })
    await until(() => historyFiles(baseDir).length === 2)
    model.script('ok')
    await say('now')
    assert.deepEqual(allOf(model.requests[0]).match(/^> .*/gm), ['> aged 89', '> fresh', '> now'])
  })

  it('lets the longest idle channels leave memory, and loses nothing by it', async () => {
    let stops = 0
    const { service, model, say } = await start({ stop: () => void stops++ })
    await say('remember me')
    for (let n = 0; n < 204; n++) {
      const target = { platform: 'test', selfId: 'bot', channel: { id: `u${n}`, type: 1 } }
      await service.messenger.post(event('noted', target), { trigger: false })
    }
    await until(() => stops === 5)
    await say('again')
    assert.match(allOf(model.requests[1]), /remember me/)
  })
})
