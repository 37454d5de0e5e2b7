// Files of lines that only grow. A crash or a full disk can tear the last line. The next is then
// not joined to it, and readers get the torn one as it is, to find that it does not parse.

import { closeSync, fstatSync, futimesSync, openSync, readSync, writeSync } from 'node:fs'
import { mkdir, open, truncate } from 'node:fs/promises'
import { dirname } from 'node:path'
import { hasCode } from './errors'
import { appendSync, MIB, unlessMissing } from './files'

/** The event loop turns after each chunk, and on a busy machine each turn is slow. */
const CHUNK_BYTES = MIB
const SYNC_CHUNK_BYTES = 64 * 1024
const NEWLINE = 0x0a

export interface Line {
  text: string
  /** Of its first byte in the file. */
  offset: number
}

export interface LineSearch {
  /** In bytes. */
  start?: number
  end?: number
  /** Says no to bytes in which a wanted line cannot be. It sees whole chunks first, then lines. */
  sieve?(bytes: Buffer): boolean
}

/** The lines, last first, read only as far as the caller takes them. A missing file has none. */
export async function* linesBackwards(path: string, search: LineSearch = {}): AsyncGenerator<Line> {
  const file = await unlessMissing(open(path, 'r'))
  if (!file) return
  try {
    const { size } = await file.stat()
    for (const chunk of chunksBackwards(size, CHUNK_BYTES, search)) {
      const { bytesRead } = await file.read(chunk)
      yield* linesIn(chunk, bytesRead, search)
    }
  } finally {
    await file.close()
  }
}

/** Appends all of the lines or none, to a file that only its owner may read. Gives its new size. */
export async function appendLines(path: string, lines: string[]): Promise<number> {
  await mkdir(dirname(path), { recursive: true })
  const file = await open(path, 'a+', 0o600)
  try {
    const { size } = await file.stat()
    const last = size > 0 && (await file.read(Buffer.alloc(1), 0, 1, size - 1))
    const isTorn = last && last.buffer[0] !== NEWLINE
    const bytes = Buffer.from(textToAppend(lines, isTorn))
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

/**
 * The same without waiting, so that lines land in the order of the calls and have left the process
 * when a call returns. Read a file that exists before appending: that is how a torn end is noticed.
 */
export class LineFile {
  private isTorn = false

  constructor(readonly path: string) {}

  *linesBackwards(): Generator<Line> {
    let descriptor: number
    try {
      descriptor = openSync(this.path, 'r')
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return
      throw error
    }
    try {
      const { size } = fstatSync(descriptor)
      for (const chunk of chunksBackwards(size, SYNC_CHUNK_BYTES)) {
        const { buffer, position } = chunk
        const bytesRead = readSync(descriptor, buffer, { position })
        if (position + buffer.length === size) this.isTorn = buffer.at(-1) !== NEWLINE
        yield* linesIn(chunk, bytesRead)
      }
    } finally {
      closeSync(descriptor)
    }
  }

  append(line: string): void {
    const text = textToAppend([line], this.isTorn)
    this.isTorn = true
    appendSync(this.path, text)
    this.isTorn = false
  }
}

/**
 * Puts `text` in the place of a line, filled up with spaces so that no other line moves. Gives
 * false if it is too long. A file or a line that has gone since it was read is left alone.
 */
export function overwriteLine(path: string, line: Line, text: string): boolean {
  const old = Buffer.from(line.text)
  if (Buffer.byteLength(text) > old.length) return false
  let descriptor: number
  try {
    descriptor = openSync(path, 'r+')
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return true
    throw error
  }
  try {
    const bytes = Buffer.alloc(old.length)
    readSync(descriptor, bytes, { position: line.offset })
    if (!bytes.equals(old)) return true
    const { atime, mtime } = fstatSync(descriptor)
    bytes.fill(' ').write(text)
    writeSync(descriptor, bytes, 0, bytes.length, line.offset)
    // Retention goes by this time.
    futimesSync(descriptor, atime, mtime)
    return true
  } finally {
    closeSync(descriptor)
  }
}

function textToAppend(lines: string[], isTorn: boolean): string {
  return `${isTorn ? '\n' : ''}${lines.join('\n')}\n`
}

/** Room for the bytes of a file from `position` on. */
interface Chunk {
  buffer: Buffer
  position: number
}

/**
 * The caller reads into each chunk before it takes the next, which ends with the line that this one
 * cut. They share their memory, since a scan would make buffers far quicker than they are collected.
 */
function* chunksBackwards(
  size: number,
  chunkBytes: number,
  { start = 0, end = Infinity }: LineSearch = {},
): Generator<Chunk> {
  let memory = Buffer.allocUnsafe(Math.min(chunkBytes, size))
  for (let until = Math.min(end, size); until > start;) {
    const position = Math.max(start, until - memory.length)
    const buffer = memory.subarray(0, until - position)
    yield { buffer, position }
    if (position === start) return
    const cut = buffer.indexOf(NEWLINE)
    if (cut >= 0) until = position + cut
    else memory = Buffer.allocUnsafe(2 * memory.length)
  }
}

/** The whole lines of a chunk, last first. */
function* linesIn(
  { buffer, position }: Chunk,
  bytesRead: number,
  { start = 0, sieve = () => true }: LineSearch = {},
): Generator<Line> {
  // A failed append is taken back, so the file may have become shorter.
  buffer.fill(NEWLINE, bytesRead)
  const firstWhole = position === start ? 0 : buffer.indexOf(NEWLINE) + 1 || buffer.length
  if (!sieve(buffer.subarray(firstWhole))) return
  for (let end = buffer.length; end > firstWhole;) {
    const begin = buffer.lastIndexOf(NEWLINE, end - 1) + 1
    const line = buffer.subarray(begin, end)
    if (line.length > 0 && sieve(line)) yield { text: line.toString(), offset: position + begin }
    end = begin - 1
  }
}
