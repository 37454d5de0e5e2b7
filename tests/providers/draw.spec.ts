import assert from 'node:assert/strict'
import { imagesOf } from '../adapters/server'
import { PNG } from '../support/suite'
import { startPainter } from './draw-setup'
import { FORBIDDEN } from './images'

describe('drawing', () => {
  it('posts the picture, charges its price, and never shows it to the model', async () => {
    const { use, ask, pictures, ledger, model } = await startPainter('zhipu')
    assert.match(await use('drawPicture', { prompt: 'a cat' }), /is in the chat now/)
    assert.equal(pictures(), 1)
    const [{ calls, tokens }] = await ledger('turn')
    assert.deepEqual([calls[0].tool, tokens.cost.amounts], ['drawPicture', { CNY: 0.06 }])
    await ask('paint a dog')
    model.script('Thanks.')
    await ask('nice')
    assert.deepEqual(model.requests.flatMap(imagesOf), [])
    assert.ok(!JSON.stringify(model.requests).includes(PNG))
  })

  it("counts each member's pictures, also at once, and not those that fail", async () => {
    const { ask, pictures, state } = await startPainter('siliconflow')
    assert.deepEqual(await ask(`paint ${FORBIDDEN}`), [
      'paint failed: The image service will not draw that.',
    ])
    const inGroups = ['a', 'b', 'c'].map((channelId) => ask('paint a cat', { channelId }))
    await Promise.all([...inGroups, ask('paint a dog', { userId: 'bob' })])
    assert.deepEqual([pictures(), state.bodies.length], [3, 4])
    assert.match((await ask('paint more'))[0], /pictures are used up/)
  })
})
