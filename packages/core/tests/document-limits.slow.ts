import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { art, startMaker } from './fixtures/documents'

const MIB = 1024 * 1024

describe('documents at their limits', () => {
  it('keeps a plugin’s bytes within bounds, and lets one of two racing changes win', async () => {
    const { app, inBridge } = await startMaker({ config: { documents: { maxMegabytes: 4 } } })
    const rows = async () => (await app.database.get('agentdir_content', {}, ['id'])).length
    await inBridge(async (documents, call) => {
      const racers = ['a', 'b'].map((text) => documents.change(call, art('wall', 0, text)))
      const outcomes = await Promise.allSettled(racers)
      assert.deepEqual(
        outcomes.flatMap((it) => it.reason?.code ?? []),
        ['conflict'],
      )

      let revision = 1
      for (; revision <= 22; revision++)
        await documents.change(call, art('wall', revision, `made ${revision + 1}`))
      assert.equal(await rows(), 21)
      for (let step = 0; step < 20; step++)
        await documents.undo(call, { name: 'wall', revision: revision++ })
      assert.equal(String((await documents.read(call, 'wall')).content), 'made 3')
      await assert.rejects(documents.undo(call, { name: 'wall', revision }), /no step left/)

      const noise = randomBytes(MIB)
      for (const bytes of [randomBytes(MIB), noise, randomBytes(MIB)])
        await documents.change(call, art('wall', revision++, bytes))
      await documents.undo(call, { name: 'wall', revision: revision++ })
      assert.ok(noise.equals((await documents.read(call, 'wall')).content))
      const tooLarge = art('wall', revision, Buffer.alloc(MIB + 1))
      await assert.rejects(documents.change(call, tooLarge), { code: 'too-large' })
      await assert.rejects(documents.list({ ...call }), /not a copy/)
    })
    await inBridge(async (documents, call) => {
      await assert.rejects(documents.change(call, art('big', 0, randomBytes(MIB))), /no room left/)
      assert.equal(await rows(), 2)
      for (let n = 0; n < 20; n++) await documents.change(call, art(`n${n}`, 0, 'x'))
      await assert.rejects(documents.change(call, art('more', 0, 'x')), /may have 20 documents/)
      await documents.discard(call, { name: 'n3', revision: 1 })
      assert.equal(await documents.read(call, 'n3'), undefined)
      await documents.change(call, art('more', 0, 'x'))
    }, 'other')
  })

  it('leaves room for others when one channel takes all that it can', async () => {
    const { inBridge } = await startMaker({ config: { documents: { maxMegabytes: 2 } } })
    await inBridge(async (documents, call) => {
      for (let size = MIB; size >= 1024; size /= 2) {
        const hoard = art(`n${size}`, 0, randomBytes(size))
        await documents.change(call, hoard).catch(({ code }) => assert.equal(code, 'full'))
      }
    })
    await inBridge(async (documents, call) => {
      const { revision } = await documents.change(call, art('wall', 0, randomBytes(100_000)))
      assert.equal(revision, 1)
    }, 'other')
  })
})
