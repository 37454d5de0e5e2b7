import assert from 'node:assert/strict'
import sharp from 'sharp'
import { HOUSE, startStudio } from './build-support'

describe('a tour in the studio', () => {
  it('is a step like any other, and is posted as an animation', async () => {
    const { call, calls, say, lastSent } = await startStudio()
    const stops = [{ at: [2, 0, 9] }, { at: [2, 0, 7] }]
    assert.match((await call('setTour', { revision: 0, stops })).error, /no blocks/)
    await call('runProgram', { revision: 0, code: HOUSE })
    assert.match(await say('studio.tour'), /no tour yet/)

    const mistakes = [
      ['setTour', { revision: 0, stops }, /Conflict/],
      ['setSpawn', { revision: 0, at: [0, 0, 0] }, /Conflict/],
      ['setSpawn', { revision: 1 }, /"at" must be \[x, y, z\]/],
      ['setTour', { revision: 1, stops: stops.slice(1) }, /2 to 16/],
      ['setTour', { revision: 1, stops: [...stops, { look: 1 }] }, /stop 3 has no field "look"/],
      ['setTour', { revision: 1, stops: [...stops, { at: [900, 0, 0] }] }, /stop 3 is over 256/],
      ['render', { haze: 30 }, /from 0 to 1/],
    ]
    const answers = await calls(...mistakes)
    mistakes.forEach(([, , expected], at) => assert.match(answers[at].error, expected))

    const [, , again, , state] = await calls(
      ['setSpawn', { revision: 1, at: [2, 1, 2] }],
      ['setTour', { revision: 2, stops }],
      ['setTour', { revision: 3, stops }],
      [
        'runProgram',
        { revision: 3, code: `voxel.clear(); ${HOUSE}; voxel.clear(2, 1, 4, 2, 2, 4)` },
      ],
      ['getState', {}],
    )
    assert.deepEqual(
      [again.applied, state.revision, state.spawn, state.tour],
      [false, 4, [2, 1, 2], stops],
    )

    await say('studio.tour')
    const [type, base64] = lastSent('img').src.split(',')
    assert.equal(type, 'data:image/gif;base64')
    const gif = Buffer.from(base64, 'base64')
    const { pages, loop } = await sharp(gif).metadata()
    assert.ok(pages > 4 && loop === 0)
    const frame = (page) => sharp(gif, { page }).raw().toBuffer()
    assert.ok(!(await frame(0)).equals(await frame(pages - 1)))

    await say('studio.undo')
    await say('studio.undo')
    const undone = await call('getState')
    assert.deepEqual([undone.spawn, undone.tour], [[2, 1, 2], undefined])
  })
})
