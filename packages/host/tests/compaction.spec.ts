import assert from 'node:assert/strict'
import { mkdirSync, readdirSync, renameSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { callTool, textsOf } from '../../../tests/support/model'
import { until } from '../../../tests/support/wait'
import { fitWindow } from '../src/context/window'
import { repair } from '../src/messages/repair'
import { shrink } from '../src/messages/shrink'
import { costOf } from '../src/messages/tokens'
import { ALICE_SCOPE, event, held, historyFiles, PNG, startHost, tool } from './support'

const isSummary = (request) => textsOf(request, 'system')[0].startsWith('Summarize')
const allOf = (request) => textsOf(request).join('\n')

/** A host whose model numbers its summaries, and that records what they cost. */
async function start(plugin = {}, config = {}) {
  const spent = []
  let runtime
  function init(it) {
    runtime = it
    it.channel.subscribe('internal', (event) => event.type === 'turn.spend' && spent.push(event))
  }
  const host = await startHost({ init, ...plugin }, { config })
  let summaries = 0
  host.model.otherwise((request) => (isSummary(request) ? `digest ${++summaries}` : 'ok'))
  return { ...host, spent, interrupt: () => runtime.interrupt() }
}

describe('host: a bounded history', () => {
  it('drops tool output, then summarizes, and otherwise only adds to a request', async () => {
    const { service, model, say, spent } = await start(
      { tools: [tool('load', () => 'rules '.repeat(300))] },
      { maxContextTokens: 1500 },
    )
    model.script(callTool('load'))
    for (let turn = 0; turn < 18; turn++) {
      if (turn % 5 === 0) service.agent.refresh()
      await say(`m${turn} ${'x'.repeat(400)}`)
    }

    const steps = model.requests.filter((request) => !isSummary(request))
    const breaks = steps.filter((it, n) => n > 0 && !allOf(it).startsWith(allOf(steps[n - 1])))
    const summaries = model.requests.filter(isSummary)
    assert.equal(summaries.length, 2)
    assert.equal(breaks.length, 3)
    assert.match(allOf(breaks[0]), /> m0 [^]*removed to save space.*call the tool again/)
    assert.match(textsOf(breaks[1], 'user')[0], /call the tool again\]\n> digest 1$/)
    assert.doesNotMatch(allOf(breaks[1]), /> m0 /)
    assert.match(allOf(summaries[1]), /digest 1/)
    for (let turn = 0; turn < 18; turn++) {
      const places = [...summaries, steps.at(-1)].filter((it) => allOf(it).includes(`> m${turn} `))
      assert.equal(places.length, 1, `m${turn}`)
    }
    assert.ok(steps.every((request) => allOf(request).length < 1500 * 4))
    assert.equal(spent.filter(({ turnId, usage }) => turnId && usage.inputTokens > 0).length, 2)

    await service.messenger.post(event('apart'), { sessionKey: 'other' })
    assert.doesNotMatch(allOf(model.requests.at(-1)), /digest/)
  })

  it('pays for no summary in a turn that a plugin ends, and answers when one fails', async () => {
    let steps = 0
    const host = await start(
      { prepareStep: () => void (++steps === 2 && host.interrupt()) },
      { maxContextTokens: 1000 },
    )
    const { model, say, replies } = host
    await say(`first ${'x'.repeat(5000)}`)
    await say('over budget')
    assert.equal(model.requests.length, 1)

    model.script({ error: { message: 'no balance' }, status: 402 })
    await say('third')
    await say('fourth')
    assert.deepEqual(model.requests.map(isSummary), [false, true, false, true, false])
    assert.match(allOf(model.requests[3]), /> first/)
    assert.deepEqual([replies(), steps], [['ok', 'ok', 'ok'], 4])
  })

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

  it('makes a valid request wherever the cut falls', () => {
    const call = (toolCallId) => ({ type: 'tool-call', toolCallId, toolName: 't', input: {} })
    const output = { type: 'text', value: 'y'.repeat(400) }
    const result = (toolCallId) => ({ type: 'tool-result', toolCallId, toolName: 't', output })
    const messages = [0, 1, 2].flatMap((n) => [
      { role: 'user', content: `question ${n}` },
      { role: 'assistant', content: [call(`a${n}`), call(`b${n}`)] },
      { role: 'tool', content: [result(`a${n}`)] },
      { role: 'tool', content: [result(`b${n}`)] },
      { role: 'assistant', content: 'answer' },
    ])
    const past = messages.map((message, position) => ({ position, messages: [message] }))
    const question = { role: 'user', content: 'now' }
    const ids = (request, role) =>
      request
        .flatMap((it) => (it.role === role ? it.content : []))
        .flatMap((it) => it.toolCallId ?? [])

    for (let cut = -1; cut < past.length; cut++) {
      for (let room = -50; room < costOf(messages) + 50; room += 25) {
        const { kept, dropped } = fitWindow(past, { cut, pruned: -1 }, room)
        assert.equal(kept.length + dropped.length, messages.length)
        assert.ok(costOf(kept) <= Math.max(room, 0))
        const whole = repair([...kept, question])
        for (const request of [whole, shrink(whole, question) ?? whole]) {
          assert.deepEqual([request[0].role, request.at(-1)], ['user', question])
          assert.deepEqual(ids(request, 'tool'), ids(request, 'assistant'))
          assert.doesNotMatch(JSON.stringify(request), /interrupted/)
        }
      }
    }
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

describe('host: history commands', () => {
  it('show and compact a direct chat for anyone, and a group only for operators', async () => {
    const { app, model, say, replies, spent } = await start()
    const ask = async (...message) => (await say(...message), replies().at(-1))
    await say('is &lt;at type="all"/&gt; text?')
    assert.match(await ask('chat-history'), /alice: is <at type="all"\/> text\?\nMe: ok$/)
    assert.match(await ask('chat-history.compact'), /now a summary/)
    assert.match(await ask('chat-history.compact'), /nothing new/)
    assert.match(await ask('chat-history'), /^Summary of earlier talk: digest 1$/)
    assert.deepEqual(
      spent.map(({ turnId }) => turnId),
      [undefined],
    )
    await say('next')
    assert.match(allOf(model.requests.at(-1)), /> digest 1\n\[message.*\n> next$/)

    const group = { channelId: 'g' }
    await say('group talk', group)
    for (const command of ['chat-history', 'chat-history.compact', 'chat-history clear']) {
      assert.match(await ask(command, group), /only operators/)
    }
    await app.database.setUser('test', 'alice', { authority: 4 })
    assert.match(await ask('chat-history', group), /group talk/)
    await say('chat-history clear', group)
    assert.match(await ask('chat-history', group), /no history/)
  })

  it('clear every session key and file of a chat, even amid a turn, and no other chat', async () => {
    const { service, model, say, replies, baseDir } = await start()
    await say('secret')
    await say('chat-history.compact')
    await say('kept', { userId: 'bob' })
    await service.messenger.post(event('secret'), { sessionKey: 'other' })
    const { path, assets } = await service.resource.get(ALICE_SCOPE)
    await assets.put(PNG)
    const slow = held('too late')
    model.script(slow.run)
    const answered = say('secret')
    await slow.reached
    await say('chat-history.compact')
    assert.match(replies().at(-1), /still answering/)
    await say('chat-history.clear')
    slow.release()
    await answered

    assert.match(replies().at(-1), /are deleted/)
    assert.deepEqual(readdirSync(path), [])
    assert.equal(historyFiles(baseDir).length, 1)
    await say('hello')
    assert.doesNotMatch(allOf(model.requests.at(-1)), /secret|digest/)
  })
})
