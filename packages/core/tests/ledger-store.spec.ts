import assert from 'node:assert/strict'
import { appendFileSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder } from '../../../tests/support/files'
import { until } from '../../../tests/support/wait'
import { Ledger, type LedgerFilter } from '../src/kernel/ledger/ledger'
import type { CallRecord, TurnRecord } from '../src/kernel/ledger/records'

const DAY = 86_400_000
const SECRET = 'open sesame/42?'
const channel = { platform: 'test', channelId: 'a', selfId: 'bot', direct: false }
const tokens = { input: 3, cached: 0, output: 1, charged: 4, estimated: false }

function turn(id: string | number, fields: Partial<TurnRecord> = {}): TurnRecord {
  const base = { id: String(id), at: 0, agent: 'helper', channel, ms: 1, joiners: [], calls: [] }
  const outcome = { origin: 'message', outcome: 'done', delivery: 'silent' } as const
  return { kind: 'turn', ...base, ...outcome, tokens, ...fields }
}

function call(input: unknown, output = ''): CallRecord {
  return { tool: 'state', input, output, at: 0, ms: 2, outcome: 'ok', calls: [] }
}

function open({ folder = tempFolder(), maxBytes = 1e8, now = () => 0, onWritten = () => {} } = {}) {
  const errors: string[] = []
  const onError = (error: unknown) => errors.push(String(error))
  const ledger = new Ledger({
    folder,
    keepDays: 7,
    maxBytes,
    now,
    secrets: () => [SECRET],
    onError,
    onWritten,
  })
  afterTest(() => ledger.close())
  return { ledger, folder, errors }
}

async function all(ledger: Ledger, filter?: LedgerFilter) {
  const records = []
  for await (const record of ledger.read(filter)) records.push(record as TurnRecord)
  return records
}

const ids = async (ledger: Ledger, filter?: LedgerFilter) =>
  (await all(ledger, filter)).map(({ id }) => id).join(' ')

describe('the ledger store', () => {
  it('does not keep a reader behind every flush that fell due while the disk was slow', async () => {
    let writes = 0
    // The talk goes on, so that each flush finds something to write.
    const onWritten = () => void (++writes < 50 && ledger.write(turn(writes)))
    const { ledger } = open({ onWritten })
    ledger.write(turn(0))
    for (let due = 0; due < 50; due++) void ledger.flush()
    await ledger.extent()
    assert.ok(writes < 10, `${writes} writes`)
  })

  it('reads newest first, by filter, whether flushed or not', async () => {
    const { ledger } = open()
    ledger.write(turn(1, { agent: 'other' }))
    ledger.write(turn(2, { channel: { ...channel, channelId: 'b' } }))
    await ledger.close()
    ledger.write(turn(3, { at: 5 }))
    assert.equal(await ids(ledger), '3 2 1')
    assert.equal(await ids(ledger, { agent: 'other' }), '1')
    assert.equal(await ids(ledger, { channelKey: 'test:b' }), '2')
    assert.equal(await ids(ledger, { since: 5 }), '3')
    assert.equal(await ids(ledger, { kind: 'decision' }), '')
  })

  it('loses nothing when a new ledger opens while the old one closes', async () => {
    const records = Array.from({ length: 600 }, (_, id) => turn(id, { error: '错'.repeat(id) }))
    const { ledger: old, folder } = open()
    for (const record of records.slice(0, 300)) old.write(record)
    const closing = old.close()
    const { ledger } = open({ folder })
    for (const record of records.slice(300)) ledger.write(record)
    await Promise.all([ledger.close(), closing])
    assert.deepEqual(await all(ledger), records.reverse())
  })

  it('passes over a torn line, and starts the next record on its own', async () => {
    const { ledger, folder } = open()
    ledger.write(turn(1))
    await ledger.close()
    appendFileSync(join(folder, readdirSync(folder)[0]!), '{"kind":"tu')
    assert.equal(await ids(open({ folder }).ledger), '1')
    ledger.write(turn(2))
    await ledger.close()
    assert.equal(await ids(ledger), '2 1')
  })

  it('passes over a line with a damaged key, and says so once', async () => {
    const { ledger, folder, errors } = open()
    for (const id of [1, 2, 3]) ledger.write(turn(id))
    await ledger.extent()
    const file = join(folder, readdirSync(folder)[0]!)
    writeFileSync(file, readFileSync(file, 'utf8').replace('"calls"', '"balls"'))
    assert.deepEqual([await ids(ledger), await ids(ledger)], ['3 2', '3 2'])
    assert.equal(errors.length, 1)
    assert.match(errors[0]!, /damaged line/)
  })

  it('reports a newer format once, and keeps its file', async () => {
    const folder = tempFolder()
    writeFileSync(join(folder, '000001-0-ab.v2.jsonl'), `${JSON.stringify(turn(1))}\n`)
    const { ledger, errors } = open({ folder, now: () => 99 * DAY })
    assert.deepEqual([await ids(ledger), await ids(ledger)], ['', ''])
    assert.equal(errors.length, 1)
    assert.match(errors[0]!, /format version 2/)
    assert.equal(readdirSync(folder).length, 1)
  })

  it('removes the oldest records by size, and by age', async () => {
    const { ledger, folder } = open({ maxBytes: 16_000 })
    for (let id = 0; id < 200; id++) ledger.write(turn(id))
    await ledger.close()
    const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size)
    const total = sizes.reduce((sum, size) => sum + size)
    assert.ok(total > 10_000 && total <= 16_000, String(total))
    assert.match(await ids(open({ folder, now: () => 7 * DAY }).ledger), /^199 198 /)
    assert.equal(await ids(open({ folder, now: () => 8 * DAY }).ledger), '')
  })

  it('keeps records while the disk fails, and counts those it had to drop', async () => {
    const folder = join(tempFolder(), 'ledger')
    writeFileSync(folder, 'a file in the way')
    const { ledger, errors } = open({ folder })
    for (let id = 0; id < 10_003; id++) ledger.write(turn(id))
    await until(() => errors.length, 'the report')
    assert.match(errors[0]!, /cannot be written.*records dropped: 3/)
    assert.match(await ids(ledger), /^9999 9998 /)
    rmSync(folder)
    await ledger.close()
    assert.equal((await all(open({ folder }).ledger)).length, 10_000)
    assert.equal(errors.length, 1)
  })

  it('bounds a record but keeps every call', async () => {
    const cycle: unknown[] = [1n]
    cycle.push(cycle)
    const big = call({ text: 'x'.repeat(1e5), more: 1 }, 'y'.repeat(1e5))
    const { ledger } = open()
    ledger.write(turn(1, { calls: [{ ...call(cycle), calls: Array(500).fill(big) }] }))
    const [record] = await all(ledger)
    assert.ok(JSON.stringify(record).length < 200_000)
    const { calls } = record!.calls[0]!
    assert.deepEqual([calls.length, calls[499]!.tool, calls[499]!.outcome], [500, 'state', 'ok'])
    assert.match(calls[499]!.output, /^y+… \[shortened from 100000 characters]$/)
  })

  it('redacts before it shortens, and leaves keys and figures alone', async () => {
    const { ledger } = open()
    const input = { key: 'score', headers: { 'X-Api-Key': 'abc' }, max_tokens: 5 }
    ledger.write(turn(1, { error: SECRET, calls: [call(input, '.'.repeat(3995) + SECRET)] }))
    const [record] = await all(ledger)
    assert.doesNotMatch(JSON.stringify(record), /open|abc/)
    assert.deepEqual(record!.calls[0]!.input, { ...input, headers: { 'X-Api-Key': '[redacted]' } })
    assert.deepEqual(record!.tokens, tokens)
  })
})
