import assert from 'node:assert/strict'
import { appendFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { startEmbeddings } from './embeddings'
import { startDesk } from './meaning'

describe('search by meaning', () => {
  it('joins words, is charged, and embeds no text twice', async () => {
    const service = await startEmbeddings()
    const { batches } = service.state
    const first = await startDesk(service)
    await first.untilStatus(/25 of 25 passages/)
    assert.deepEqual(
      [batches.map(({ length }) => length), service.state.requests],
      [[10, 10, 5], 3],
    )
    assert.match(await first.operate('agentdir.usage'), /2,?500/)

    const found = await first.search('money back')
    assert.match(found, /^\[1\] \S+shop.md \(line 2\): Shop\nRefund/)
    assert.doesNotMatch(found, /Be kind/)
    assert.match(await first.search('ubuntu'), /^\[1\] \S+install.md[^]*\[2\] \S+shop.md/)
    const records = (await first.ledger('turn', 4)).slice(0, 4)
    assert.deepEqual(
      records.map(({ origin }) => origin),
      ['background', 'background', 'background', 'message'],
    )
    assert.equal(records[3].tokens.cost.amounts.USD, 0.0002)

    batches.length = 0
    await first.edit('desk', {
      'knowledge/install.md': '\n# Install\nIt runs on Ubuntu.\n# New\nHi',
    })
    await first.untilStatus(/26 of 26 passages/)
    assert.deepEqual(batches, [['New\nHi']])
    await first.stop()

    // As a crash in the middle of a write leaves it.
    const folder = join(first.baseDir, 'data/agentdir/vectors')
    appendFileSync(join(folder, readdirSync(folder)[0]), 'torn')
    const second = await startDesk(service, { baseDir: first.baseDir, files: {} })
    assert.match(await second.search('退款'), /Refund within/)
    assert.deepEqual(batches.slice(1), [['退款']])

    await second.edit('desk', { 'knowledge/shop.md': '# Shop\nClosed.' })
    assert.doesNotMatch(await second.search('money back'), /Refund/)
  })

  it('calls a match weak that is only a little closer than the rest', async () => {
    const service = await startEmbeddings()
    service.state.vectorOf = (text) =>
      text === 'vague' ? [1, 0, 0] : /Ubuntu/.test(text) ? [0.8, 0.6, 0] : [0.76, 0, 0.65]
    const { search, untilStatus } = await startDesk(service)
    await untilStatus(/25 of 25/)
    assert.match(await search('vague'), /^Only weak matches[^]*install.md \(line 2, weak match\)/)
  })

  it('leaves the search to words while the service is down, and goes on where it stopped', async () => {
    const service = await startEmbeddings()
    const { state } = service
    const down = [503, { error: { message: 'out for <b>lunch</b>' } }] as const
    state.fault = () => (state.batches.length > 0 ? down : undefined)
    const { ask, operate, search, status, untilStatus } = await startDesk(service)
    await untilStatus(/10 of 25[^]*tried again later.*HTTP 503.*out for .*b.*lunch/)

    assert.match(await search('Ubuntu'), /It runs on Ubuntu/)
    assert.match(await search('refund'), /Refund within/)
    assert.equal(state.requests, 3)
    assert.match(await status(), /by words alone for now.*HTTP 503/)
    const admin = { channelId: 'group', event: { member: { roles: [{ id: 'admin' }] } } }
    assert.match((await ask('agentdir.status', admin)).join(), /Cause: the operator finds it/)

    state.fault = undefined
    await operate('agentdir.reload desk')
    await untilStatus(/25 of 25/)
    assert.equal(state.batches.flat().length, 25)
    assert.match(await search('money back'), /Refund within/)
    assert.doesNotMatch(await status(), /Cause/)
  })
})
