import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs'
import { dirname } from 'node:path'
import { hasCode } from '@agentdir/kit'

const CHUNK_BYTES = 64 * 1024
const NEWLINE = 0x0a

/**
 * A file of lines that only grows. It is synchronous, so that lines land in the order of the calls
 * and have left the process when a call returns.
 */
export class LineFile {
  /** A crash or a full disk left part of a line, which the next line must not be joined to. */
  private torn = false

  constructor(readonly path: string) {}

  /** The lines, last first. No more of the file is read than the caller takes. */
  *linesFromEnd(): Generator<string> {
    let rest = Buffer.alloc(0)
    let isLast = true
    for (const chunk of this.chunksFromEnd()) {
      if (isLast) this.torn = chunk.at(-1) !== NEWLINE
      isLast = false
      rest = Buffer.concat([chunk, rest])
      for (let at = rest.lastIndexOf(NEWLINE); at >= 0; at = rest.lastIndexOf(NEWLINE)) {
        if (at + 1 < rest.length) yield rest.toString('utf8', at + 1)
        rest = rest.subarray(0, at)
      }
    }
    if (rest.length > 0) yield rest.toString()
  }

  append(line: string): void {
    const text = this.torn ? `\n${line}\n` : `${line}\n`
    this.torn = true
    try {
      appendFileSync(this.path, text)
    } catch (error) {
      if (!hasCode(error, 'ENOENT')) throw error
      mkdirSync(dirname(this.path), { recursive: true })
      appendFileSync(this.path, text)
    }
    this.torn = false
  }

  private *chunksFromEnd(): Generator<Buffer> {
    let descriptor: number
    try {
      descriptor = openSync(this.path, 'r')
    } catch (error) {
      // Retention may have removed it since its folder was listed.
      if (hasCode(error, 'ENOENT')) return
      throw error
    }
    try {
      for (let end = fstatSync(descriptor).size; end > 0; end -= CHUNK_BYTES) {
        const chunk = Buffer.alloc(Math.min(end, CHUNK_BYTES))
        readSync(descriptor, chunk, { position: end - chunk.length })
        yield chunk
      }
    } finally {
      closeSync(descriptor)
    }
  }
}
