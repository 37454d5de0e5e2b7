import { linesBackwards } from '@agentdir/kit'
import { compareSegments, type Segment, SEGMENT_SPAN_MS, type SegmentOrder } from './segments'

export const CURSOR = /^\d+\.\d+\.\d+$/

/** A place between two lines. Files are only appended to, so it stays good for as long as they do. */
type Position = SegmentOrder & { offset: number }

const BEGINNING: Position = { sequence: 0, openedAt: 0, offset: 0 }

/** The files of one moment, newest first, and how many bytes the newest had then. */
export interface Extent {
  segments: Segment[]
  size: number
}

export interface Scan {
  /** Cursors. Only lines between them are read. */
  before?: string
  after?: string
  /** Files that were finished before this time are not read. */
  since?: number
  /** A line must hold one text of each list. Looking for bytes is many times quicker than parsing. */
  needles: string[][]
}

/** The lines that may be wanted, last first, each with the cursor that stands just before it. */
export async function* scan(
  extent: Extent,
  { before, after, since = -Infinity, needles }: Scan,
): AsyncGenerator<{ text: string; cursor: string }> {
  const last = positionOf(before ?? endOf(extent))
  const first = after === undefined ? BEGINNING : positionOf(after)
  const lists = needles.map((texts) => texts.map((text) => Buffer.from(text)))
  const sieve = (bytes: Buffer): boolean =>
    lists.every((list) => list.some((needle) => bytes.includes(needle)))

  for (const segment of extent.segments) {
    if (compareSegments(segment, last) > 0 || compareSegments(segment, first) < 0) continue
    if (segment.openedAt + SEGMENT_SPAN_MS <= since) continue
    const start = compareSegments(segment, first) === 0 ? first.offset : undefined
    const end = compareSegments(segment, last) === 0 ? last.offset : undefined
    for await (const { text, offset } of linesBackwards(segment.path, { start, end, sieve })) {
      yield { text, cursor: cursorOf({ ...segment, offset }) }
    }
  }
}

/** How a field with this value stands in a line. */
export function needleOf(key: string, value: string): string {
  return `"${key}":${JSON.stringify(value)}`
}

/** The cursor after the last line. */
export function endOf({ segments: [newest], size }: Extent): string {
  return cursorOf(newest ? { ...newest, offset: size } : BEGINNING)
}

function cursorOf({ sequence, openedAt, offset }: Position): string {
  return `${sequence}.${openedAt}.${offset}`
}

function positionOf(cursor: string): Position {
  const [sequence = 0, openedAt = 0, offset = 0] = cursor.split('.').map(Number)
  return { sequence, openedAt, offset }
}
