import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { setClock } from '../../../tests/support/clock'
import { textsOf } from '../../../tests/support/model'
import { scriptAgent, startSuite } from '../../../tests/support/suite'

const GROUP = { channelId: 'group' }
const OTHER = { channelId: 'other' }
const BOB = { ...GROUP, userId: 'bob' }
const ADMIN = { ...GROUP, userId: 'boss', event: { member: { roles: [{ id: 'admin' }] } } }

const FILES = scriptAgent(`async function run(ctx) {
  await ctx.state.increment('score', 1, { scope: 'member' })
  return (await ctx.tool('state', { op: 'list' })).output
}`)
const aclWith = (share: string) => ({
  'agent.acl': `${FILES['agent.acl']}\nreminders {}\nmemory { ${share && `share = "${share}"`} }`,
})

async function start(share = '') {
  const config = { rateLimit: { messages: 1000, commands: 1000 } }
  const suite = await startSuite({ agents: { aide: { ...FILES, ...aclWith(share) } }, config })
  /** What the model is shown of its notes when someone speaks. */
  async function shown(from, words = 'hi') {
    suite.model.script('Hi.')
    await suite.ask(`<at id="bot"/> ${words}`, from)
    return textsOf(suite.model.requests.at(-1)).find((text) => /your notes from/.test(text)) ?? ''
  }
  async function recalled(from, words?: string) {
    const [, json = '[]'] = (await shown(from, words)).split('\n')
    return JSON.parse(json).flatMap(({ notes }) => notes.map((it) => it.replace(/ \(.{10}\)$/, '')))
  }
  /** Stores notes about Alice in a group as 0.1 did, which is quicker than a turn for each. */
  async function storeOld(channelKey: string, notes: string[]) {
    const hash = (...parts) =>
      createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32)
    const [place, key] = [hash(hash('aide', channelKey), 'memory'), 'member:alice']
    const row = { id: hash(place, '', key), agent: 'aide', place, member: '', key, revision: 'r' }
    await suite.app.database.create('agentdir_state', { ...row, value: JSON.stringify(notes) })
  }
  return { ...suite, shown, recalled, storeOld }
}

describe('memory', () => {
  it('shows notes about the speaker, the channel and whoever is mentioned, and none from elsewhere', async () => {
    const { use, recalled, runJob } = await start()
    await use('memory', { remember: 'private matter' })
    await use('memory', { remember: 'plays a healer' }, GROUP)
    await use('memory', { remember: 'raids on Friday', about: 'channel' }, BOB)
    assert.match(await use('memory', { remember: 'lies', member: 'alice' }, BOB), /who is speaking/)

    assert.deepEqual(await recalled(GROUP), ['raids on Friday', 'plays a healer'])
    assert.deepEqual(await recalled(BOB), ['raids on Friday'])
    assert.deepEqual(await recalled(OTHER), [])
    assert.deepEqual(await recalled({}), ['private matter'])
    assert.equal(await runJob({}, GROUP), '{}')

    assert.match(await use('memory', { remember: 'plays a bard' }, GROUP), /untrue.*plays a healer/)
    await use('memory', { forget: 'Healer', remember: 'plays a tank' }, GROUP)
    await use('memory', { forget: 'plays a bard (2026-03-04)' }, GROUP)
    assert.deepEqual(await recalled(BOB, 'what is Alice?'), ['raids on Friday', 'plays a tank'])
  })

  it('lets members see and erase their own notes, and admins the channel’s', async () => {
    setClock('2026-03-04T10:00:00Z')
    const { use, ask, recalled } = await start()
    for (const remember of ['<at type="all"/>', 'likes tea'])
      await use('memory', { remember }, GROUP)
    await use('memory', { remember: 'no spoilers', about: 'channel' }, GROUP)

    assert.deepEqual(await ask('agentdir.memory', GROUP), [
      '1. <at type="all"/> (2026-03-04)\n2. likes tea (2026-03-04)',
    ])
    assert.match((await ask('agentdir.memory.all', GROUP))[0], /group\): <at type="all"\/>/)
    assert.deepEqual(await ask('agentdir.memory.forget all', BOB), ['Notes erased: 0'])
    assert.match((await ask('agentdir.memory.forget', GROUP))[0], /Give a number/)
    assert.deepEqual(await ask('agentdir.memory.forget 1', GROUP), ['Notes erased: 1'])
    assert.match((await ask('agentdir.memory.forget -c all', GROUP))[0], /Only an admin/)
    assert.match(await use('memory', { forget: 'o', about: 'channel' }, BOB), /Not forgotten/)
    assert.deepEqual(await ask('agentdir.memory -c', BOB), ['1. no spoilers (2026-03-04)'])
    assert.deepEqual(await ask('agentdir.memory.forget -c all', ADMIN), ['Notes erased: 1'])
    assert.deepEqual(await recalled(GROUP), ['likes tea'])
  })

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

  it('shares notes between groups, never from a direct chat, and can stop again', async () => {
    const { use, ask, edit, recalled, storeOld } = await start()
    await storeOld('test:private:alice@bot', ['old secret'])
    await use('memory', { remember: 'plays a healer' }, GROUP)
    await use('memory', { remember: 'raids on Friday', about: 'channel' }, GROUP)
    await edit('aide', aclWith('agent'))
    await use('memory', { remember: 'new secret' })
    const bobThere = { ...BOB, ...OTHER }
    assert.deepEqual(await recalled(bobThere, '<at id="alice"/>?'), [], 'she is not known there')
    await use('memory', { remember: 'likes tea' }, OTHER)

    const shared = ['plays a healer', 'likes tea']
    assert.deepEqual(await recalled(OTHER, 'secret'), shared)
    assert.deepEqual(await recalled(bobThere, '<at id="alice"/> secret'), shared)
    assert.deepEqual(await recalled({ userId: 'bob' }, '<at id="alice"/>'), [])
    assert.deepEqual(await recalled({}), ['old secret', shared[0], 'new secret', shared[1]])
    const inGroup = [
      await use('memory', { search: 'secret' }, OTHER),
      await use('memory', { search: 'secret', member: 'alice' }, bobThere),
      await use('memory', { forget: 'secret' }, OTHER),
      ...(await ask('agentdir.memory', OTHER)),
      ...(await ask('agentdir.memory.all', OTHER)),
    ]
    for (const text of inGroup) assert.match(text, /^(?![^]*secret)[^]*likes tea/)

    await edit('aide', aclWith('channel'))
    assert.deepEqual(await recalled(GROUP), ['raids on Friday', 'plays a healer'])
    assert.deepEqual(await recalled(OTHER), ['likes tea'])
    assert.deepEqual(await recalled({}), ['old secret', 'new secret'])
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
