import assert from 'node:assert/strict'
import { BOB, GROUP, OTHER, start } from './fixtures/memory'

describe('memory', () => {
  it('keeps 500 notes, recalls what matters, finds the rest and says what it drops', async () => {
    const { use, ask, shown, recalled, storeOld } = await start()
    const filler = Array.from({ length: 495 }, (_, n) => `finished quest number ${n} last season`)
    const early = [
      'allergic to peanuts',
      'owns a red bicycle',
      '养了一只叫年糕的猫',
      'born in Oslo',
    ]
    await storeOld('test:group', [...early, ...filler])
    await use('memory', { remember: 'never eats pork', important: true }, GROUP)

    const dinner = await shown(GROUP, 'what shall I cook for dinner?')
    assert.match(dinner, /allergic to peanuts.*never eats pork \(\d{4}-.*"more":4\d\d[^]*"search"/)
    assert.doesNotMatch(dinner, /bicycle|Oslo/)
    assert.ok(JSON.parse(dinner.split('\n')[1])[0].notes.join('').length <= 1500)
    assert.ok((await recalled(GROUP, 'my bicycles broke')).includes('owns a red bicycle'))
    assert.ok((await recalled(BOB, '<at id="alice"/> 的貓叫什麼')).includes('养了一只叫年糕的猫'))
    assert.match(
      await use('memory', { search: 'oslo', member: 'alice' }, BOB),
      /\["born in Oslo"\]/,
    )

    assert.match(
      await use('memory', { forget: 'quest', remember: 'x' }, GROUP),
      /nothing was changed/,
    )
    const correction = await use('memory', { forget: 'Oslo', remember: 'born in Bergen' }, GROUP)
    assert.equal(correction, 'Forgotten: ["born in Oslo"]\nNoted.')
    assert.match(
      await use('memory', { remember: 'sings' }, GROUP),
      /Dropped.*\["owns a red bicycle"\]/,
    )

    assert.match((await ask('agentdir.memory', GROUP)).join('\n'), /^1\. allergic[^]*-p 2$/)
    const last = await ask('agentdir.memory -p 99', GROUP)
    assert.match(last.at(-1)!, /500\. sings/)
    assert.ok(last.every((text) => text.length < 2000))
  })

  it('shows a member all that is kept about them, and erases it in every chat', async () => {
    const { app, use, ask, runJob, storeOld } = await start()
    await ask('hello', OTHER)
    await storeOld('test:other', ['from before'])
    for (const from of [GROUP, BOB]) {
      await use('memory', { remember: 'likes tea' }, from)
      await use('reminder', { when: '1h', text: 'stretch' }, from)
      await runJob({}, from)
    }
    const [all] = await ask('agentdir.memory.all')
    assert.match(all, /notes 2, reminders 1, values saved by scripts 1[^]*chat history/)
    assert.match(all, /from before[^]*likes tea[^]*stretch[^]*score = 1/)

    assert.match(
      (await ask('agentdir.memory.all -e', GROUP))[0],
      /^Erased.*notes 2[^]*cannot erase/,
    )
    assert.match((await ask('agentdir.memory.all'))[0], /notes 0, reminders 0, .* scripts 0/)
    assert.match((await ask('agentdir.memory.all', BOB))[0], /notes 1, reminders 1, .* scripts 1/)
    assert.equal((await app.database.get('agentdir_state', {})).length, 1)
  })

  it('lets operators list, correct and delete notes', async () => {
    const { app, use, recalled, storeOld } = await start()
    const { memory } = app.agentdir
    await use('memory', { remember: 'likes tea' }, BOB)
    await storeOld('test:private:alice@bot', ['from before'])
    const [tea, old] = (await memory.list({ agent: 'aide' })).items
    assert.deepEqual(
      [tea.memberId, old.text, old.at, old.channel.direct],
      ['bob', 'from before', 0, true],
    )
    assert.deepEqual((await memory.list({ agent: 'aide', channel: tea.channel })).items, [tea])
    assert.deepEqual(await memory.list({ memberId: 'alice' }), { items: [old], total: 1 })

    await assert.rejects(memory.correct(tea.id, { text: ' ' }), /1 to 200/)
    await assert.rejects(memory.delete({} as never), /string/)
    const coffee = await memory.correct(tea.id, { text: 'likes coffee' })
    assert.deepEqual(await recalled(BOB), ['likes coffee'])
    await memory.delete(coffee.id)
    await assert.rejects(memory.delete(coffee.id), /no such note/)
    assert.deepEqual(await recalled(BOB), [])
  })
})
