import type { Box } from '../blocks/grid'
import { encodePng, renderBuild, type RenderOptions } from '../render'
import type { Angle } from '../render/angles'
import { add } from '../render/camera'
import {
  encodeGif,
  type Frame,
  film,
  sheetOf,
  shoot,
  type Shot,
  type Stage,
  stageOf,
} from '../render/film'
import { applyOperations } from './apply'
import { checkBox } from './arguments'
import { overlap, Tally } from './boxes'
import { decode, encode } from './document'
import { BuildError } from './errors'
import { LIMITS } from './limits'
import { findMark, type MarkRequest, restrictionOf, viewMark, withMark, withoutMark } from './marks'
import { SchemError } from './nbt'
import { type Operation, readBatch, readRecording } from './operations'
import { overviewOf } from './overview'
import { checkPath, onlyPart } from './parts'
import {
  AIR,
  type Build,
  emptyBuild,
  forEachBlock,
  NO_PART,
  plotOf,
  reframed,
  trimmed,
} from './plot'
import { readRegion } from './region'
import { exportSchem, importSchem } from './schem'
import { checkSupport } from './support'
import { checkTour, posesOf, shotsOf, withDoorsOpen } from './tour'
import type { OperationInput, Overview, Placement, Stop } from './types'

const BOXES_A_PAGE = 100

/** A stored build, or nothing for a new one. */
export type Content = Uint8Array | undefined

export interface Edited {
  /** Absent if the build is as it was. */
  content?: Uint8Array
  overview: Overview
}

export interface PictureRequest extends Pick<RenderOptions, 'size' | 'height' | 'haze'> {
  part?: string
  box?: Box
  showMarks: boolean
}

function edited(before: Content, build: Build): Edited {
  const content = encode(build)
  const isSame = content.equals(before ?? encode(emptyBuild()))
  return { content: isSame ? undefined : content, overview: overviewOf(build) }
}

function changeAsAgent(content: Content, operations: Operation[], build = decode(content)): Edited {
  return edited(content, applyOperations(build, operations, restrictionOf(build)))
}

function withBlocks(build: Build): Build {
  if (build.cells.length > 0) return build
  throw new BuildError('empty', 'there are no blocks there. Read the state to see what is built.')
}

function cutOut(whole: Build, { part, box }: PictureRequest): Build {
  const build = part === undefined ? whole : onlyPart(whole, part)
  if (!box) return build
  const inside = overlap(plotOf(build), box)
  return inside ? trimmed(reframed(build, inside)) : emptyBuild()
}

function stopsOf(content: Content): Stop[] {
  const { tour } = withBlocks(decode(content))
  if (tour) return tour
  throw new BuildError('no-tour', 'the build has no tour. Make one with setTour.')
}

/** A tour is many jobs, which would each have to light the build again. */
let staged: { content: Uint8Array; stage: Stage } | undefined

function stageFor(content: Content = new Uint8Array()): Stage {
  if (!staged || Buffer.compare(staged.content, content) !== 0) {
    staged = { content, stage: stageOf(withDoorsOpen(decode(content))) }
  }
  return staged.stage
}

function readSchem(file: Uint8Array): ReturnType<typeof importSchem> {
  try {
    return importSchem(file, LIMITS)
  } catch (error) {
    if (!(error instanceof SchemError)) throw error
    const { side, cells } = LIMITS
    throw new BuildError(`schem-${error.code}`, error.message, { side, cells })
  }
}

/** Chunks may be cut from one base64 text, or each be encoded alone and end in padding. */
function fromBase64(text: string): Buffer {
  return Buffer.concat(text.split(/=+/).map((piece) => Buffer.from(piece, 'base64')))
}

/** All that goes over a build's cells. It runs in the worker thread, and takes the content first. */
export const BUILD_JOBS = {
  overview: (content: Content) => overviewOf(decode(content)),
  region: (content: Content, box: Box) => readRegion(decode(content), box),
  support: (content: Content) => checkSupport(decode(content)),
  markPage: (content: Content, id: number, offset: number) =>
    viewMark(findMark(decode(content), id), BOXES_A_PAGE, offset),

  picture(content: Content, angle: Angle, request: PictureRequest): Uint8Array {
    const build = withBlocks(cutOut(decode(content), request))
    const marks = request.showMarks ? build.marks.map((mark) => viewMark(mark, 0).bounds) : []
    return renderBuild(build, { ...request, angle, marks })
  },

  guide(content: Content, change: Pick<Build, 'spawn' | 'tour'>) {
    const build = { ...withBlocks(decode(content)), ...change }
    return { ...edited(content, build), check: checkTour(build) }
  },
  checkTour: (content: Content) => checkTour(decode(content)),
  stopsSheet: (content: Content): Uint8Array =>
    encodePng(sheetOf(posesOf(stopsOf(content)).map((pose) => shoot(stageFor(content), pose)))),
  /** It also lights the build, so that the first frames take no longer than the others. */
  shots(content: Content) {
    const shots = shotsOf(stopsOf(content))
    stageFor(content)
    return shots
  },
  frames: (content: Content, shots: Shot[]) => film(stageFor(content), shots),
  gif: (_content: Content, frames: Frame[]) => encodeGif(frames),

  program: (content: Content, recording: string) =>
    changeAsAgent(content, readRecording(recording)),
  batch: (content: Content, batch: unknown) => changeAsAgent(content, readBatch(batch)),
  paste(content: Content, base64: string, { at, part, replace }: Placement) {
    const { grid, dropped, unknown } = readSchem(fromBase64(base64))
    const placed = { ...grid, origin: at }
    const blocks = new Tally()
    forEachBlock(placed, (_index, x, y, z) => blocks.add(x, y, z))
    if (blocks.count === 0) throw new BuildError('schem-empty', 'the file has no blocks')
    const paste: Operation = { op: 'paste', grid: placed, box: checkBox({ ...blocks.box }), part }
    const operations: Operation[] = replace ? [{ op: 'clear' }, paste] : [paste]
    const build = decode(content)
    // The spawn of a lamp or a tree is not that of the build which it joins.
    if (grid.spawn && (replace || build.cells.length === 0)) build.spawn = add(grid.spawn, at)
    return { ...changeAsAgent(content, operations, build), dropped, unknown }
  },
  /** Marks restrict the agent, and never a person. */
  command: (content: Content, operation: OperationInput) =>
    edited(content, applyOperations(decode(content), readBatch([operation]))),

  mark(content: Content, request: MarkRequest) {
    const [build, mark] = withMark(decode(content), request)
    return { ...edited(content, build), mark: viewMark(mark, 0) }
  },
  unmark: (content: Content, id: number | undefined) =>
    edited(content, withoutMark(decode(content), id)),

  exportSchem: (content: Content): Uint8Array => exportSchem(withBlocks(decode(content))),
  /** The old marks go with the blocks that they pointed at. */
  importSchem(content: Content, file: Uint8Array, part: string) {
    const parts = ['', checkPath(part)]
    const { grid, ...notes } = readSchem(file)
    const owners = grid.cells.map((block) => (block === AIR ? NO_PART : 1))
    const build = trimmed({ ...grid, parts, owners, marks: [] })
    if (build.cells.length === 0) throw new BuildError('schem-empty', 'the file has no blocks')
    if (build.palette.length > LIMITS.blockStates + 1) {
      throw new BuildError('many-blocks', 'too many kinds of blocks', { max: LIMITS.blockStates })
    }
    return { ...edited(content, build), ...notes }
  },
}

export type BuildJobs = typeof BUILD_JOBS
