import assert from 'node:assert/strict'
import { nearestBlock } from '../src/blocks'
import { HOUSE, startStudio } from './build-support'

describe('builds in the studio', () => {
  it('applies a program as one step, or says what is wrong and applies nothing', async () => {
    const { call, calls, model } = await startStudio()
    const built = await call('runProgram', { revision: 0, code: HOUSE })
    assert.deepEqual(
      [built.revision, built.blocks, built.bounds],
      [1, 82 + 49, { from: [-1, 0, -1], to: [5, 4, 5] }],
    )

    const many = `for (let n = 0; n < 2100; n++) voxel.set(0, 0, 0, 'stone')`
    const mistakes: [string, RegExp][] = [
      [`\nvoxel.set(0, 9, 0, 'stone')`, /line 2: every block must lie in a named part/],
      [`voxel.part('a')\n\nvoxel.set(0, 0.5, 0, 'stone')`, /line 3: .*0\.5 for y.*Math\.round/],
      [`voxel.part('a')\nvoxel.fill(0, 0, 0, 'stone')`, /line 2: .*Write voxel\.fill\(x1/],
      [`voxel.part('a'); ${many}\nvoxel.set(0, 0, 0, 'ston')`, /line 2: unknown block.*stone/],
      [`voxel.part('a'); ${many}\nvoxel.set(999, 0, 0, 'stone')`, /line 2: .*grow to 1001×5×7/],
      [`voxel.clear('barn')`, /line 1: there is no part "barn".*house\/roof/],
      [`\nif (`, /line 2: .*Nothing was applied/],
      [`JSON.stringify = () => '{"words":[],"rows":[7]}'`, /broke the record/],
    ]
    const answers = await calls(...mistakes.map(([code]) => ['runProgram', { revision: 1, code }]))
    mistakes.forEach(([, expected], index) => assert.match(answers[index].error, expected))

    const colors = ['#aa7744', '#2040c0', '#70a030', '#802080']
    const [stale, nearest, tower, early, discarded, views] = await calls(
      ['runProgram', { revision: 0, code: HOUSE }],
      [
        'runProgram',
        { revision: 1, code: `console.log(${JSON.stringify(colors)}.map(voxel.nearest).join())` },
      ],
      [
        'runProgram',
        { revision: 1, code: `voxel.part('tower'); voxel.fill(9,0,0,18,9,9,'stone')` },
      ],
      ['discard', { revision: 1 }],
      ['discard', { revision: 2 }],
      ['render', { angles: ['front', 'top'], size: 128 }],
    )
    assert.match(stale.error, /Conflict: "build" is at revision 1, not 0/)
    assert.deepEqual([nearest.applied, nearest.logs], [false, [colors.map(nearestBlock).join()]])
    assert.match(tower.todo[0], /1131 blocks lie in fewer than 4 parts/)
    assert.match(early.error, /Conflict/)
    assert.deepEqual(
      [discarded.revision, discarded.parts.map(({ path }) => path), discarded.todo],
      [3, ['house/roof', 'house/walls'], []],
    )
    assert.deepEqual(views.views, [{ angle: 'front' }, { angle: 'top' }])
    assert.equal(JSON.stringify(model.requests.at(-1)).match(/base64,iVBOR/g).length, 2)
  })

  it('reads ids and numbers in full width, and keeps a part’s name and a note as typed', async () => {
    const { call, say } = await startStudio()
    await say('ｓｔｕｄｉｏ。ｓｅｔ：－１　０　１２　ｓｔｏｎｅ －ｐ 塔（１）')
    assert.deepEqual((await call('getState')).bounds.from, [-1, 0, 12])
    assert.match(await say('studio。mark 塔（１） 加高 ２ 层，谢谢'), /塔（１）.*加高 ２ 层，谢谢/)
    assert.match(await say('studio。blocks ｏａｋ'), /oak_planks/)
  })

  it('refuses a command with a stray word, and holds every command to the rate limit', async () => {
    const { call, say } = await startStudio()
    await call('runProgram', { revision: 0, code: HOUSE })
    for (const slip of ['studio.undo barn', 'studio.set 0 0 0 stone bricks']) {
      assert.match(await say(slip), /arguments, type help/)
    }
    assert.match(await say('studio.replace oak_planks stone 0 0 0 4 3 4 4'), /six whole numbers/)
    assert.equal((await call('getState')).revision, 1)

    for (const command of ['studio', 'studio.blocks oak']) {
      const from = { userId: command }
      for (let count = 0; count < 31; count++) await say(command, from)
      assert.equal(await say(command, from), '')
    }
  })
})
