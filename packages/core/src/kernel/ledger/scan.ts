import type { Extent } from './ledger'
import { compareSegments, linesBackwards, type SegmentOrder } from './segments'
import { badValue } from './texts'

const CURSOR = /^(\d+)\.(\d+)\.(\d+)$/

/** A place between two lines. Files are only appended to, so it stays good for as long as they do. */
type Position = SegmentOrder & { offset: number }

const BEGINNING: Position = { sequence: 0, openedAt: 0, offset: 0 }

export interface Scan {
  /** Cursors. Only lines between them are read. */
  before?: string
  after?: string
  /** A line must hold one text of each list. Looking for bytes is many times quicker than parsing. */
  needles: string[][]
}

/** The lines that may be wanted, last first, each with the cursor that stands just before it. */
export async function* scan(
  extent: Extent,
  { before, after, needles }: Scan,
): AsyncGenerator<{ text: string; cursor: string }> {
  const last = positionOf(before ?? endOf(extent))
  const first = after === undefined ? BEGINNING : positionOf(after)
  const lists = needles.map((texts) => texts.map((text) => Buffer.from(text)))
  const sieve = (bytes: Buffer): boolean =>
    lists.every((list) => list.some((needle) => bytes.includes(needle)))

  for (const segment of extent.segments) {
    if (compareSegments(segment, last) > 0 || compareSegments(segment, first) < 0) continue
    const start = compareSegments(segment, first) === 0 ? first.offset : undefined
    const end = compareSegments(segment, last) === 0 ? last.offset : undefined
    for await (const { text, offset } of linesBackwards(segment.path, { start, end, sieve })) {
      yield { text, cursor: cursorOf({ ...segment, offset }) }
    }
  }
}

/** The cursor after the last line. */
export function endOf({ segments: [newest], size }: Extent): string {
  return cursorOf(newest ? { ...newest, offset: size } : BEGINNING)
}

function cursorOf({ sequence, openedAt, offset }: Position): string {
  return `${sequence}.${openedAt}.${offset}`
}

function positionOf(cursor: string): Position {
  const match = CURSOR.exec(cursor)
  if (!match) throw badValue('cursor', cursor)
  const [sequence = 0, openedAt = 0, offset = 0] = match.slice(1).map(Number)
  return { sequence, openedAt, offset }
}
