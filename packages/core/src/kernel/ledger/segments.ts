import { randomBytes } from 'node:crypto'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { linesBackwards, unlessMissing } from '@agentdir/kit'

export const FORMAT_VERSION = 1
/** A segment takes records for this long at most, so its name tells how old the last one is. */
export const SEGMENT_SPAN_MS = 24 * 60 * 60 * 1000

/** Sequence, opening time, a random part that keeps writers apart, and the format version. */
const NAME = /^(\d+)-(\d+)-[0-9a-f]+\.v(\d+)\.jsonl$/

/** A file of JSON lines. Only the ledger that began it ever appends to it. */
export interface Segment {
  path: string
  sequence: number
  openedAt: number
  version: number
}

type SegmentOrder = Pick<Segment, 'sequence' | 'openedAt'>

/** Newest first. */
export async function listSegments(folder: string): Promise<Segment[]> {
  return segmentsAmong(folder, (await unlessMissing(readdir(folder), 'ENOTDIR')) ?? [])
}

function segmentsAmong(folder: string, names: string[]): Segment[] {
  const segments = names.flatMap((name) => {
    const match = NAME.exec(name)
    if (!match) return []
    const [sequence = 0, openedAt = 0, version = 0] = match.slice(1).map(Number)
    return { path: join(folder, name), sequence, openedAt, version }
  })
  return segments.sort((a, b) => compareSegments(b, a))
}

/** Positive when `a` is the newer. */
function compareSegments(a: SegmentOrder, b: SegmentOrder): number {
  return a.sequence - b.sequence || a.openedAt - b.openedAt
}

/** Names the next segment. Its file appears with the first append. */
export async function nextSegment(folder: string, now: number): Promise<Segment> {
  return segmentAfter(folder, await listSegments(folder), now)
}

/** Writes a whole segment before it returns. */
export function writeSegmentNow(folder: string, now: number, lines: string[]): void {
  mkdirSync(folder, { recursive: true })
  const { path } = segmentAfter(folder, segmentsAmong(folder, readdirSync(folder)), now)
  writeFileSync(path, `${lines.join('\n')}\n`, { mode: 0o600 })
}

function segmentAfter(folder: string, [newest]: Segment[], now: number): Segment {
  const sequence = (newest?.sequence ?? 0) + 1
  const openedAt = Math.floor(now)
  const stem = [String(sequence).padStart(6, '0'), openedAt, randomBytes(4).toString('hex')]
  const path = join(folder, `${stem.join('-')}.v${FORMAT_VERSION}.jsonl`)
  return { path, sequence, openedAt, version: FORMAT_VERSION }
}

export async function sizeOf(path: string): Promise<number> {
  return (await unlessMissing(stat(path), 'ENOTDIR'))?.size ?? 0
}

/** Removes what was written before `before`, and the oldest segments beyond `maxBytes`. */
export async function pruneSegments(
  folder: string,
  { before, maxBytes, spare }: { before: number; maxBytes: number; spare?: string },
): Promise<void> {
  let total = 0
  for (const { path, version, openedAt } of await listSegments(folder)) {
    if (version > FORMAT_VERSION) continue
    if (path !== spare) total += await sizeOf(path)
    const tooMuch = path !== spare && total > maxBytes
    if (tooMuch || openedAt + SEGMENT_SPAN_MS <= before) await rm(path, { force: true })
  }
}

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
