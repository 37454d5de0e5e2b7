import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import type { App } from 'koishi'
import { LIMITS } from '../src/builds/limits'
import { exportSchem } from '../src/builds/schem'
import { Uploads } from '../src/builds/uploads'
import { GROUP, HOUSE, startStudio } from './build-support'

/** Stone, with air in every other cell. */
function schem(size: [number, number, number]) {
  const cells = new Uint16Array(size[0] * size[1] * size[2]).map((_, index) => 1 - (index % 2))
  return exportSchem({ origin: [0, 0, 0], size, palette: ['air', 'stone'], cells })
}

describe('uploads', () => {
  it('take a large file from the script in the manual, within a run’s limits', async () => {
    const manual = readFileSync(require.resolve('../README.md'), 'utf8')
    const [script] = /\/\/ allowed_tools[^`]*/.exec(manual)
    const { edit, runJob, call, say } = await startStudio()
    await edit('builder', {
      'agent.acl': `uses { bridges = ["studio.build"] }
        scripts "job" { path = "scripts/job.js"  allowed_tools = ["read", "studio.build.*"] }`,
      'scripts/job.js': script,
      'castle.b64': gunzipSync(schem([256, 56, 256]))
        .toString('base64')
        .replace(/.{76}/g, '$&\r\n'),
    })
    assert.match(await runJob({}, GROUP), /"revision":1,"blocks":1835008/)
    assert.deepEqual((await call('getState')).parts[0].box.from, [20, 0, 0])
    assert.match(await say('agentdir.document.history build'), /import/)
  })

  it('change nothing until they are whole, current and inside the marks', async () => {
    const { call, calls, say, evaluate } = await startStudio()
    await call('runProgram', { revision: 0, code: HOUSE })
    const { blocks } = await call('getState')
    const file = schem([3, 1, 1])
    const [head, tail] = [file.subarray(0, 10), file.subarray(10)].map((it) =>
      it.toString('base64'),
    )
    const { upload: abandoned } = await call('uploadChunk', { index: 0, data: head })
    const { upload } = await call('uploadChunk', { index: 1, data: tail })
    const finish = { upload, chunks: 2, revision: 1, at: [0, 0, 0] }

    const elsewhere = `return CS.studio.build.importUpload(${JSON.stringify({ ...finish, revision: 0 })})`
    assert.match(await evaluate(elsewhere, { channelId: 'other' }), /no such upload/)
    const answers = await calls(
      ['importUpload', { ...finish, upload: abandoned }],
      ['importUpload', finish],
      ['uploadChunk', { upload, index: 0, data: 'not base64!' }],
      ['uploadChunk', { upload, index: 0, data: head }],
      ['uploadChunk', { upload, index: 0, data: head }],
      ['uploadChunk', { upload, index: 0, data: tail }],
      ['importUpload', { ...finish, chunks: 1 }],
      ['importUpload', { ...finish, revision: 0 }],
    )
    const expected = [
      /no such/,
      /missing: 0/,
      /not base64/,
      /^ok/,
      /^ok/,
      /other data/,
      /not 1/,
      /Conflict/,
    ]
    answers.forEach(({ error = 'ok' }, index) => assert.match(error, expected[index]))

    await say('studio.mark.box 0 0 0 2 0 0 --only')
    const marked = { ...finish, revision: 2 }
    const [outside, replacing, inside, again, region] = await calls(
      ['importUpload', { ...marked, at: [1, 0, 0] }],
      ['importUpload', { ...marked, replace: true }],
      ['importUpload', marked],
      ['importUpload', { ...marked, revision: 3 }],
      ['readRegion', { from: [0, 0, 0], to: [2, 0, 0] }],
    )
    for (const { error } of [outside, replacing]) assert.match(error, /outside the marks/)
    assert.deepEqual([inside.revision, inside.blocks], [3, blocks])
    assert.match(again.error, /no such upload/)
    const row = [...region.layers[0].rows[0]].map((letter) => region.legend[letter])
    assert.deepEqual(row, ['stone', 'oak_planks', 'stone'])

    const data = gzipSync(Buffer.alloc(40 * 1024 * 1024, 10)).toString('base64')
    const bomb = await call('uploadChunk', { index: 0, data })
    const refused = await call('importUpload', { ...bomb, chunks: 1, revision: 3 })
    assert.match(refused.error, /unpacks to more than/)
  })

  it('bring their spawn only where they are the whole build', async () => {
    const { call } = await startStudio()
    const post = { origin: [0, 0, 0], size: [1, 1, 1], palette: ['air', 'stone'], spawn: [0, 1, 0] }
    const data = exportSchem({ ...post, cells: Uint16Array.of(1) }).toString('base64')
    const placements = [{ at: [5, 0, 0] }, { at: [6, 0, 0] }, { at: [7, 0, 0], replace: true }]
    const spawns = []
    for (const [revision, placement] of placements.entries()) {
      const { upload } = await call('uploadChunk', { index: 0, data })
      await call('importUpload', { upload, chunks: 1, revision, ...placement })
      spawns.push(String((await call('getState')).spawn))
    }
    assert.deepEqual(spawns, ['5,1,0', '5,1,0', '7,1,0'])
  })

  it('are bounded in memory and in time, and private to their agent', () => {
    const timers: (() => void)[] = []
    const ctx = { setTimeout: (expire) => (timers.push(expire), () => {}) } as unknown as App
    const uploads = new Uploads(ctx)
    const by = (agent) => ({ agent, channel: { platform: 'test', channelId: 'group' } }) as never
    const chunk = 'A'.repeat(LIMITS.chunkChars)
    const ids = ['a', 'b', 'c', 'd'].map((agent) => {
      const id = uploads.add(by(agent), undefined, 0, chunk)
      for (let index = 1; index < 8; index++) uploads.add(by(agent), id, index, chunk)
      return id
    })
    assert.throws(() => uploads.whole(by('b'), ids[0], 8), /no such upload/)
    assert.throws(() => uploads.add(by('a'), ids[0], 8, 'AAAA'), /Gzip the file/)
    assert.throws(() => uploads.add(by('e'), undefined, 0, 'AAAA'), /too many uploads/)
    timers[0]()
    assert.throws(() => uploads.whole(by('a'), ids[0], 8), /no such upload/)
    uploads.add(by('e'), undefined, 0, chunk)
  })
})
