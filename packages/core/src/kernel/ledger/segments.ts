import { randomBytes } from 'node:crypto'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { type FileHandle, mkdir, open, readdir, rm, stat, truncate } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { unlessMissing } from '@agentdir/kit'

export const FORMAT_VERSION = 1
/** A segment takes records for this long at most, so its name tells how old the last one is. */
export const SEGMENT_SPAN_MS = 24 * 60 * 60 * 1000

/** A search lets the event loop turn after each chunk, and on a busy machine each turn is slow. */
const CHUNK_BYTES = 1024 * 1024
const NEWLINE = 0x0a
/** Sequence, opening time, a random part that keeps writers apart, and the format version. */
const NAME = /^(\d+)-(\d+)-[0-9a-f]+\.v(\d+)\.jsonl$/

/** A file of JSON lines. Only the ledger that began it ever appends to it. */
export interface Segment {
  path: string
  sequence: number
  openedAt: number
  version: number
}

export type SegmentOrder = Pick<Segment, 'sequence' | 'openedAt'>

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
export function compareSegments(a: SegmentOrder, b: SegmentOrder): number {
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

/** Appends all of the lines or none, and returns the new size of the file. */
export async function appendLines(path: string, lines: string[]): Promise<number> {
  await mkdir(dirname(path), { recursive: true })
  const file = await open(path, 'a+', 0o600)
  try {
    const { size } = await file.stat()
    const torn = size > 0 && (await readAt(file, size - 1, 1))[0] !== NEWLINE
    const bytes = Buffer.from(`${torn ? '\n' : ''}${lines.join('\n')}\n`)
    try {
      await file.appendFile(bytes)
    } catch (error) {
      // By path, because Windows will not truncate through a handle that appends.
      await truncate(path, size)
      throw error
    }
    return size + bytes.length
  } finally {
    await file.close()
  }
}

/** Says no to bytes in which a wanted line cannot be. It sees whole chunks first, then lines. */
export type Sieve = (bytes: Buffer) => boolean

export interface Line {
  text: string
  /** Of its first byte in the file. */
  offset: number
}

/**
 * The lines from byte `start` up to byte `end`, last first. What follows the last line break is
 * torn, and left out.
 */
export async function* linesBackwards(
  path: string,
  { start = 0, end = Infinity, sieve }: { start?: number; end?: number; sieve?: Sieve } = {},
): AsyncGenerator<Line> {
  const file = await unlessMissing(open(path, 'r'), 'ENOTDIR')
  if (!file) return
  try {
    let position = Math.min(end, (await file.stat()).size)
    // The end of a line whose beginning is in a chunk that is still to be read.
    let rest: Buffer = Buffer.alloc(0)
    while (position > start) {
      const length = Math.min(CHUNK_BYTES, position - start)
      position -= length
      const chunk = Buffer.concat([await readAt(file, position, length), rest])
      const firstWhole = position === start ? 0 : chunk.indexOf(NEWLINE) + 1 || chunk.length
      rest = chunk.subarray(0, firstWhole)
      yield* linesIn(chunk.subarray(firstWhole), position + firstWhole, sieve)
    }
  } finally {
    await file.close()
  }
}

function* linesIn(bytes: Buffer, offset: number, sieve: Sieve = () => true): Generator<Line> {
  if (!sieve(bytes)) return
  let end = bytes.lastIndexOf(NEWLINE)
  while (end > 0) {
    const start = bytes.lastIndexOf(NEWLINE, end - 1) + 1
    const line = bytes.subarray(start, end)
    if (sieve(line)) yield { text: line.toString(), offset: offset + start }
    end = start - 1
  }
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

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position)
  return buffer.subarray(0, bytesRead)
}
