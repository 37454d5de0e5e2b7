import assert from 'node:assert/strict'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { callTool } from '../../../tests/support/model'
import { PNG, scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'
import { heard, LEDGER, turn } from './fixtures/ledger'

const agents = { aide: scriptAgent(`function run() { return { __image: { base64: '${PNG}' } } }`) }
const ann = { channelId: '55501', userId: '90001' }

describe('ctx.agentdir.ledger', () => {
  it('lists turns and silences as they happen, and opens a turn with its images', async () => {
    const { app, ask, model } = await startSuite({ agents })
    const { ledger } = app.agentdir
    const topics: string[] = []
    app.on('agentdir/changed', (topic) => void topics.push(topic))
    await ask('nice weather', ann)
    await until(() => topics.includes('ledger'), 'the news')
    const first = await ledger.list({}, 'zh-CN')
    assert.equal(first.rows[0]?.explanation, '没有发言：消息不是对智能体说的。')

    model.script(callTool('runScript', { name: 'job' }), 'token=hush')
    await ask('<at id="bot"/> draw, password=hush', ann)
    const { rows } = await ledger.list({ after: first.newer })
    assert.deepEqual(
      rows.map(({ outcome, said, reply }) => [outcome, said, reply]),
      [['replied', '@aide draw, password=[redacted]', 'token=[redacted]']],
    )
    const { record, images } = await ledger.get(rows[0]!.turnId)
    assert.ok(record.kind === 'turn')
    assert.deepEqual(record.calls[0]?.calls[0]?.images, [0])
    assert.deepEqual(images, [`data:image/png;base64,${PNG}`])

    const { days, budget } = await ledger.usage('aide')
    assert.deepEqual([days.at(-1)?.tokens, budget], [record.tokens.charged, 10_000_000])
    assert.deepEqual((await ledger.usage()).days, days)
    assert.equal((await ledger.usage('other')).days.at(-1)?.tokens, 0)

    await assert.rejects(ledger.get('nothing'), /no such turn/)
    await assert.rejects(ledger.list({ before: '../x' }), /"cursor" cannot be/)
    await assert.rejects(ledger.list({ limit: 0 }), /"limit" cannot be 0/)
    await assert.rejects(ledger.list({ outcome: 'toString' as never }), /"outcome" cannot be/)
  })

  it('hides the token of a granted "Bearer <token>", also where it stands alone', async () => {
    process.env.AGENTDIR_TEST_KEY = 'Bearer Zq7rTk20pWx'
    afterTest(() => delete process.env.AGENTDIR_TEST_KEY)
    const acl = 'http "a.example" { headers = { Authorization = env("AGENTDIR_TEST_KEY") } }'
    const options = { agents: { aide: { 'agent.acl': acl } }, config: { trusted: ['aide'] } }
    const { app, ask, model } = await startSuite(options)
    model.script('It is zq7rtk20pwx.')
    await ask('is it Zq7rTk20pWx?')
    const { rows } = await app.agentdir.ledger.list({})
    assert.deepEqual([rows[0]?.said, rows[0]?.reply], ['is it [redacted]?', 'It is [redacted].'])
  })

  it('pages and filters across chunks and files', async () => {
    const baseDir = tempFolder()
    const quiet = Array.from({ length: 900 }, (_, index) => heard(index, '字'.repeat(2 * index)))
    const sent = { ...turn(0, { seconds: 1, tokens: 1 }), id: 't', outcome: 'done', calls: [] }
    const late = { ...sent, id: 'd', kind: 'delivery', turnId: 't', error: 'kicked' }
    const svg = { kind: 'image', turnId: 't', index: 0, base64: btoa('<svg onload="x()"/>') }
    const rare = {
      ...heard(-1, 'hi'),
      agent: 'rare',
      channel: { platform: 'a:b', channelId: 'c:d' },
    }
    const files = [
      [rare, { ...sent, images: [{ mediaType: 'image/png' }] }, svg, ...quiet.slice(0, 700)],
      [...quiet.slice(700), late],
    ]
    files.forEach((records, index) => {
      const text = records.map((record) => `${JSON.stringify(record)}\n`).join('')
      writeFiles(baseDir, { [`${LEDGER}/${index + 1}-${Date.now()}-ab.v1.jsonl`]: `${text}{"torn` })
    })
    const { ledger } = (await startSuite({ agents, baseDir })).app.agentdir

    const paged: string[] = []
    let before: string | undefined
    do {
      const page = await ledger.list({ agent: 'aide', outcome: 'quiet', limit: 100, before })
      paged.push(...page.rows.map(({ id }) => id))
      before = page.older
    } while (before)
    assert.deepEqual(paged, quiet.map(({ id }) => id).reverse())

    const ids = async (query: object) => (await ledger.list(query)).rows.map(({ id }) => id)
    for (const query of [{ agent: 'rare' }, { channel: 'a:b:c:d' }, { channel: 'c:d' }]) {
      assert.deepEqual(await ids(query), ['m-1'])
    }
    assert.deepEqual([await ids({ outcome: 'failed' }), await ids({ channel: 'd' })], [['d'], []])
    const { row, images } = await ledger.get('t')
    assert.deepEqual([row.outcome, row.error, images], ['failed', 'kicked', [null]])
  })
})
