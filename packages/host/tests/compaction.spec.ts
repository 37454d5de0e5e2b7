import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { callTool, textsOf } from '../../../tests/support/model'
import { fitWindow } from '../src/context/window'
import { repair } from '../src/messages/repair'
import { shrink } from '../src/messages/shrink'
import { costOf } from '../src/messages/tokens'
import { allOf, isSummary, start } from './compaction-setup'
import { ALICE_SCOPE, event, held, historyFiles, PNG, tool } from './support'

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
