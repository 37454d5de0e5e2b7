import assert from 'node:assert/strict'
import fc from 'fast-check'
import { applyOperations } from '../src/builds/apply'
import { decode, encode } from '../src/builds/document'
import { restrictionOf, withMark } from '../src/builds/marks'
import { readBatch } from '../src/builds/operations'
import { emptyBuild, forEachBlock } from '../src/builds/plot'
import { readRegion } from '../src/builds/region'
import { checkSupport } from '../src/builds/support'

const apply = (operations, build = emptyBuild()) =>
  applyOperations(build, readBatch(operations), restrictionOf(build))
const fill = (part, from, to, block = 'stone') => ({ op: 'fill', part, from, to, block })

function blocksOf(build) {
  const blocks = new Map()
  forEachBlock(build, (index, ...at) => {
    blocks.set(at.join(), [build.palette[build.cells[index]], build.parts[build.owners[index]]])
  })
  return blocks
}

function* cellsOf({ from, to }) {
  const [xs, ys, zs] = from.map((start, axis) => {
    const length = Math.abs(to[axis] - start) + 1
    return Array.from({ length }, (_, step) => Math.min(start, to[axis]) + step)
  })
  for (const x of xs) for (const y of ys) for (const z of zs) yield [x, y, z]
}

/** The operations' meaning, on a map that has no plot to grow. */
function simulate(operations) {
  const blocks = new Map()
  for (const { op, part, block, old, from, to } of operations) {
    for (const at of cellsOf({ from, to })) {
      const [was, owner] = blocks.get(at.join()) ?? ['air', part]
      const isFace = at.some((value, axis) => value === from[axis] || value === to[axis])
      if ((op === 'shell' && !isFace) || (op === 'replace' && was !== old)) continue
      if (block === 'air') blocks.delete(at.join())
      else blocks.set(at.join(), [block, op === 'replace' ? owner : part])
    }
  }
  return blocks
}

const coordinate = fc.integer({ min: -3, max: 3 })
const point = fc.tuple(coordinate, coordinate, coordinate)
const block = fc.constantFrom('air', 'stone', 'bricks')
const placing = { part: fc.constantFrom('a', '屋顶'), from: point, to: point, block }
const operation = fc.oneof(
  fc.record({ op: fc.constantFrom('fill', 'shell'), ...placing }),
  fc.record({ op: fc.constant('replace'), old: block, ...placing }),
)

describe('a plot', () => {
  it('holds what its operations say, through growing and storing, and marks cover a part exactly', () => {
    const property = fc.property(fc.array(operation, { maxLength: 6 }), (operations) => {
      const build = operations.reduce(
        (was, next) => decode(encode(apply([next], was))),
        emptyBuild(),
      )
      const expected = simulate(operations)
      assert.deepEqual(blocksOf(build), expected)
      assert.deepEqual(encode(apply(operations)), encode(build))

      for (const target of build.parts.slice(1)) {
        const [, { boxes }] = withMark(build, { target, by: 'alice', only: false })
        const covered = boxes.flatMap((box) => [...cellsOf(box)].map(String))
        const owned = [...expected.keys()].filter((at) => expected.get(at)[1] === target)
        assert.deepEqual(covered.sort(), owned.sort())
      }
    })
    fc.assert(property, { numRuns: 50 })
  })

  it('keeps the facing of replaced stairs, and reads equal layers once', () => {
    const build = apply([
      fill('a', [0, 0, 0], [1, 2, 0], 'oak_stairs[facing=west]'),
      fill('b', [0, 0, 1], [0, 0, 1], 'oak_stairs[facing=east]'),
      { op: 'replace', old: 'oak_stairs[facing=west]', block: 'spruce_stairs' },
      { op: 'replace', old: 'oak_stairs', block: 'stone' },
    ])
    const { legend, layers } = readRegion(build, { from: [-9, -9, -9], to: [9, 9, 9] })
    assert.deepEqual(legend, { '.': 'air', a: 'spruce_stairs[facing=west]', b: 'stone' })
    assert.deepEqual(layers, [
      { y: [0, 0], rows: ['aa', 'b.'] },
      { y: [1, 2], rows: ['aa', '..'] },
    ])
  })

  it('finds what floats or hangs over nothing, and passes eaves', () => {
    const { floating, overhanging } = checkSupport(
      apply([
        fill('walls', [0, 0, 0], [7, 3, 7]),
        fill('roof', [-1, 4, -1], [8, 4, 8]),
        fill('balcony', [8, 2, 0], [11, 2, 1]),
        fill('cloud', [0, 9, 0], [2, 9, 0]),
        fill('cellar', [20, -4, 0], [21, 0, 1]),
      ]),
    )
    assert.deepEqual(floating, [
      { path: 'cloud', blocks: 3, box: { from: [0, 9, 0], to: [2, 9, 0] } },
    ])
    assert.deepEqual(
      overhanging.map(({ path, blocks }) => [path, blocks]),
      [['balcony', 8]],
    )
  })

  it('starts afresh far away, unless the agent is restricted', () => {
    const build = apply([fill('a', [0, 0, 0], [1, 0, 0])])
    const afresh = [{ op: 'clear' }, fill('b', [900, 0, 0], [900, 0, 0])]
    assert.deepEqual([...blocksOf(apply(afresh, build))], [['900,0,0', ['stone', 'b']]])

    const target = { from: [0, 0, 0], to: [0, 0, 0] }
    const [marked] = withMark(build, { target, by: 'alice', only: true })
    assert.throws(() => apply([{ op: 'clear' }], marked), /\[1,0,0\] lies outside the marks/)
  })

  it('refuses a field that an operation would pass over, and so change more than was meant', () => {
    const at = [0, 0, 0]
    const slips = [
      ['box', { op: 'clear', box: {} }],
      ['at', { op: 'clear', at }],
      ['block', { op: 'clear', block: 'stone' }],
      ['at', { op: 'replace', at, old: 'stone', block: 'bricks' }],
      ['old', { ...fill('a', at, at), old: 'air' }],
    ] as const
    for (const [field, slip] of slips) {
      const refusal = new RegExp(`operation 1: "${slip.op}" has no field "${field}"`)
      assert.throws(() => apply([slip]), refusal)
    }
  })

  it('refuses a bad path, endless work and a format that it does not know', () => {
    assert.throws(() => apply([fill('a//b', [0, 0, 0], [0, 0, 0])]), /cannot name a part/)
    const again = Array(40).fill(fill('a', [0, 0, 0], [99, 99, 99]))
    assert.throws(() => apply(again), /operation 33: one step can go over 32000000 cells/)

    const newer = encode(emptyBuild())
    newer[4] = 3
    assert.throws(() => decode(newer), /format is version 3/)
    assert.throws(() => decode(encode(emptyBuild()).subarray(0, 20)), /cannot be read/)
  })
})
