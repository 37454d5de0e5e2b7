import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { h } from 'koishi'
import { imagesOf, promptOf } from '../../../tests/providers'
import { tokensIn } from '../../../tests/providers/service'
import { AT, BAD, GROUP, isProbe, NOTICE, start } from './moderation-setup'
import { startHostOn } from './strict'
import { historyFiles, PNG, tool } from './support'

describe('host: a request that the provider moderates', () => {
  it('tells the asker of their own image', async () => {
    const { provider, mention } = await start({}, {}, 'kimi')
    provider.otherwise((request) => (imagesOf(request).length ? { error: 'moderated' } : 'ok'))
    assert.match((await mention(`look ${h.image(PNG, 'image/png')}`)).replies.join(), NOTICE)
    assert.deepEqual((await mention()).replies, ['ok'])
  })

  it('searches with a model that spends the few tokens on thinking', async () => {
    const { provider, talk, recovers } = await start()
    provider.otherwise((it) => (isProbe(it) ? { thinking: 'Hm', finish: 'length' } : 'ok'))
    for (const text of [BAD, 'a', 'b']) await talk(text)
    assert.match((await recovers()).prompt, /> a.*> b/s)
  })

  it('searches without an output limit where that is refused', async () => {
    const { provider, talk, recovers } = await start()
    const refusal = { status: 400, body: { error: { message: 'max_tokens is too low' } } }
    provider.otherwise(({ body }) => (body.max_tokens ? refusal : 'ok'))
    await talk(BAD)
    await recovers()
  })

  it('answers a member whose name is flagged, and looks for it only once', async () => {
    const { mention } = await start()
    const from = { userId: 'eve', name: `the "${BAD}" one` }
    assert.deepEqual((await mention('one', from)).replies, ['ok'])
    const { replies, requests, last } = await mention('two', from)
    assert.deepEqual([replies, requests.length], [['ok'], 1])
    assert.match(promptOf(last), /one.*two/s)
  })

  it('answers a message that quotes a flagged one', async () => {
    const { mention } = await start()
    const quote = { id: 'q', content: BAD, elements: h.parse(BAD), user: { id: 'eve' } }
    const { replies, last } = await mention('is it true?', { quote })
    assert.deepEqual(replies, ['ok'])
    assert.match(promptOf(last), /left out.*is it true/s)
  })

  it('leaves out a flagged image, and keeps the words beside it', async () => {
    const { provider, talk, recovers, flagged } = await start({}, {}, 'kimi')
    provider.otherwise((request) => (imagesOf(request).length ? { error: 'moderated' } : 'ok'))
    await talk(`look ${h.image(PNG, 'image/png')}`, { userId: 'eve' })
    assert.match((await recovers()).prompt, /look.*left out/s)
    assert.deepEqual(flagged(), ['image'])
  })

  it("leaves out the model's own words, a call's input and a result's line, and keeps the pair", async () => {
    const { provider, mention, recovers } = await start({
      tools: [tool('find', () => `fine\n${BAD} result\nalso fine`)],
    })
    const calls = [{ name: 'find', input: { query: `${BAD} query` } }]
    provider.script({ thinking: `${BAD} thought`, text: `${BAD} text`, calls })
    assert.equal((await mention()).replies.at(-1), 'ok')
    const { last } = await recovers()
    const [call] = last.messages.flatMap((message) => message.calls)
    const [result] = last.messages.flatMap((message) => message.results)
    assert.equal(call.id, result.id)
    assert.match(result.text, /^fine\n\[left out.*\]\nalso fine$/)
  })

  it("leaves out one line of a plugin's notes, also after they have grown", async () => {
    let count = 0
    const notes = () => `Notes:\n- likes tea\n- ${BAD}\n- visit ${++count}`
    const prepareStep = (messages) => messages.toSpliced(-1, 0, { role: 'user', content: notes() })
    const { recovers, flagged } = await start({ prepareStep })
    assert.match((await recovers()).prompt, /likes tea.*left out.*visit 1/)
    assert.deepEqual(flagged(), ['context'])
  })

  it('finds several at once, and words that are refused only together', async () => {
    const { provider, talk, recovers } = await start()
    for (const text of [`${BAD} 1`, 'a', 'b', `${BAD} 2`, 'c']) await talk(text)
    assert.match((await recovers()).prompt, /> a.*> b.*> c/s)

    provider.otherwise((it) => (/salt.*pepper/s.test(promptOf(it)) ? { error: 'moderated' } : 'ok'))
    for (const text of ['salt', 'x', 'y', 'pepper']) await talk(text)
    assert.match((await recovers()).prompt, /> salt.*> x.*> y/s)
  })

  it('bounds what a flood of flagged talk costs, and keeps the question and the notes', async () => {
    const prepareStep = (messages) => messages.toSpliced(-1, 0, { role: 'user', content: 'A note' })
    const { provider, talk, recovers } = await start({ prepareStep })
    for (let n = 0; n < 18; n++) await talk(`${BAD} ${n}\n${BAD} again ${n}`, { userId: 'eve' })
    const { requests, prompt } = await recovers()

    const paid = provider.answered.map(({ request }) => request).filter(isProbe)
    assert.ok(requests.length <= 30, `${requests.length} calls`)
    assert.ok(tokensIn(paid.map(promptOf).join()) < tokensIn(promptOf(requests[0])))
    assert.match(prompt, /A note.*first/s)
  })

  it('leaves a flagged line out of the summary, and out of what is to be summarized', async () => {
    const { provider, mention, ask, recovers, app } = await start()
    await app.database.createUser('test', 'operator', { authority: 4 })
    const compact = () => ask('chat-history.compact', { ...GROUP, userId: 'operator' })
    provider.script(`It is ${BAD}.`)
    await mention('about tea')
    provider.otherwise(({ system }) => (system.startsWith('Summ') ? `Tea.\nVery ${BAD}.` : 'ok'))

    const { replies, last } = await compact()
    assert.match(replies.join(), /now a summary/)
    assert.match(promptOf(last), /Summarize.*about tea.*left out/s)
    assert.match((await recovers()).prompt, /> Tea\..*left out/)
    assert.equal((await compact()).requests.length, 1)
  })

  it('remembers across a restart, until the history is cleared', async () => {
    const { provider, talk, recovers, stop, baseDir } = await start()
    await talk(BAD)
    await recovers()
    await stop()
    const file = join(dirname(historyFiles(baseDir)[0]), 'withheld.json')
    assert.equal(JSON.parse(readFileSync(file, 'utf8')).format, 1)

    const { ask, app } = await startHostOn(provider, {}, { baseDir })
    const { replies, requests } = await ask(`${AT} again`, GROUP)
    assert.deepEqual([replies, requests.length], [['ok'], 1])
    await app.database.createUser('test', 'operator', { authority: 4 })
    await ask('chat-history.clear', { ...GROUP, userId: 'operator' })
    assert.ok(!existsSync(file))
  })

  for (const [where, plugin] of Object.entries({
    'the instructions': { appendSystemPrompt: () => `Be kind.\nBe ${BAD}.\nBe brief.` },
    'the description of the tool "b"': {
      tools: [tool('a', () => ''), tool('b', () => '', { description: `Be ${BAD}.` })],
    },
  })) {
    it(`tells the operator of ${where}, and searches only once`, async () => {
      const { provider, mention, logs, flagged } = await start(plugin)
      assert.match((await mention()).replies.join(), /could not answer/)
      assert.ok(logs.join().includes(`refuses ${where}, at "Be ${BAD}."`), logs.join('\n'))
      assert.equal((await mention()).requests.length, 1)
      assert.deepEqual(flagged(), ['instructions', 'instructions'])
      provider.options.moderated = []
      assert.doesNotMatch(promptOf((await mention()).last), /left out/)
    })
  }

  it('answers the next member after a question whose answer was stopped', async () => {
    const { provider, mention, recovers } = await start({}, {}, 'zhipu')
    provider.otherwise((request) =>
      promptOf(request).includes('delicate') ? { text: 'Well', finish: 'sensitive' } : 'ok',
    )
    assert.match((await mention('a delicate one', { userId: 'eve' })).replies.join(), /could not/)
    await recovers()
  })

  it('leaves nothing out if no part is to blame', async () => {
    const { provider, mention, flagged } = await start()
    provider.script({ error: 'moderated' })
    assert.match((await mention('innocent')).replies.join(), /could not answer/)
    assert.match(promptOf((await mention()).last), /innocent/)
    assert.deepEqual(flagged(), [])
  })
})
