import { blockId } from '../blocks'
import { restrictionOf, viewMark } from './marks'
import { measureParts } from './parts'
import { boundsOf, type Build, forEachBlock } from './plot'
import type { Overview } from './types'

const MATERIALS_SHOWN = 12
const BOXES_SHOWN = 8
const LARGE_BUILD = { blocks: 1000, parts: 4 }

function materialsOf(build: Build): Overview['materials'] {
  const byState = new Uint32Array(build.palette.length)
  forEachBlock(build, (index) => byState[build.cells[index]!]!++)
  const byId = new Map<string, number>()
  build.palette.map(blockId).forEach((id, state) => {
    if (byState[state]) byId.set(id, (byId.get(id) ?? 0) + byState[state])
  })
  return Object.fromEntries([...byId].sort(([, a], [, b]) => b - a).slice(0, MATERIALS_SHOWN))
}

function todoOf(blocks: number, parts: number): string[] {
  if (blocks < LARGE_BUILD.blocks || parts >= LARGE_BUILD.parts) return []
  return [
    `${blocks} blocks lie in fewer than ${LARGE_BUILD.parts} parts. Give each object its own part ` +
      '(walls, roof, each tree), in the language of the people here: place it again under voxel.part.',
  ]
}

export function overviewOf(build: Build): Overview {
  const parts = measureParts(build)
  const blocks = parts.reduce((sum, part) => sum + part.blocks, 0)
  return {
    blocks,
    bounds: boundsOf(build),
    parts,
    materials: materialsOf(build),
    marks: build.marks.map((mark) => viewMark(mark, BOXES_SHOWN)),
    restricted: restrictionOf(build) !== undefined,
    spawn: build.spawn,
    tour: build.tour,
    todo: todoOf(blocks, parts.length),
  }
}
