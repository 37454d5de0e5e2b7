import assert from 'node:assert/strict'
import { setClock } from '../../../tests/support/clock'
import { aclWith, BOB, GROUP, OTHER, start } from './fixtures/memory'

const ADMIN = { ...GROUP, userId: 'boss', event: { member: { roles: [{ id: 'admin' }] } } }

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
})
