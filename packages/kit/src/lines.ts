// Files of lines that only grow. A crash or a full disk can tear the last line. The next is then
// not joined to it, and readers get the torn one as it is, to find that it does not parse.

import { closeSync, fstatSync, futimesSync, openSync, readSync, writeSync } from 'node:fs'
import { type FileHandle, mkdir, open, truncate } from 'node:fs/promises'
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
  const { start = 0, end = Infinity } = search
  const file = await unlessMissing(open(path, 'r'))
  if (!file) return
  try {
    const split = splitter(search)
    for (let position = Math.min(end, (await file.stat()).size); position > start;) {
      const length = Math.min(CHUNK_BYTES, position - start)
      position -= length
      yield* split(await readAt(file, position, length), position)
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
    const isTorn = size > 0 && (await readAt(file, size - 1, 1))[0] !== NEWLINE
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
      const split = splitter({})
      const { size } = fstatSync(descriptor)
      for (let end = size; end > 0; end -= SYNC_CHUNK_BYTES) {
        const chunk = Buffer.alloc(Math.min(end, SYNC_CHUNK_BYTES))
        const position = end - chunk.length
        readSync(descriptor, chunk, { position })
        if (end === size) this.isTorn = chunk.at(-1) !== NEWLINE
        yield* split(chunk, position)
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

/** Takes a file's chunks, last first, and gives for each the lines that begin in it. */
function splitter({ start = 0, sieve = () => true }: LineSearch) {
  /** The end of a line whose beginning is in a chunk that is still to come. */
  let rest: Buffer = Buffer.alloc(0)
  return function* (chunk: Buffer, position: number): Generator<Line> {
    const bytes = Buffer.concat([chunk, rest])
    const firstWhole = position === start ? 0 : bytes.indexOf(NEWLINE) + 1 || bytes.length
    rest = bytes.subarray(0, firstWhole)
    if (!sieve(bytes.subarray(firstWhole))) return
    for (let end = bytes.length; end > firstWhole;) {
      const begin = bytes.lastIndexOf(NEWLINE, end - 1) + 1
      const line = bytes.subarray(begin, end)
      if (line.length > 0 && sieve(line)) yield { text: line.toString(), offset: position + begin }
      end = begin - 1
    }
  }
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position)
  return buffer.subarray(0, bytesRead)
}
