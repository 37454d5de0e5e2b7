import { open } from 'node:fs/promises'
import { unlessMissing } from '@agentdir/kit'

/** Strings of this size cost next to nothing to make and to collect. */
const WINDOW_BYTES = 64 * 1024
const NEWLINE = 0x0a

/** It sees UTF-8 with one character for each byte, since decoding would take most of the time. */
export interface Sieve {
  /**
   * Global patterns. Lines with none of them are never looked at by themselves. Joined into one,
   * they would take several times as long.
   */
  leads: RegExp[]
  passes: (line: string) => boolean
}

/**
 * For each file, the lines that pass, decoded. Take them before asking for the next. `takesNext` is
 * asked about each line with a lead, and can skip it unread.
 */
export async function* siftFiles(
  files: { path: string }[],
  sieve: Sieve,
  takesNext: () => boolean,
): AsyncGenerator<Iterable<string>> {
  let buffer = Buffer.alloc(0)
  for (const { path } of files) {
    const file = await unlessMissing(open(path))
    if (!file) continue
    try {
      const { size } = await file.stat()
      if (size > buffer.length) buffer = Buffer.allocUnsafe(size)
      const { bytesRead } = await file.read(buffer, 0, size, 0)
      yield sift(buffer.subarray(0, bytesRead), sieve, takesNext)
    } finally {
      await file.close()
    }
  }
}

function* sift(
  bytes: Buffer,
  { leads, passes }: Sieve,
  takesNext: () => boolean,
): Generator<string> {
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(NEWLINE, start + WINDOW_BYTES) + 1 || bytes.length
    const window = bytes.toString('latin1', start, end)
    for (const lineEnd of endsOfLinesWith(leads, window)) {
      if (!takesNext()) continue
      const lineStart = window.lastIndexOf('\n', lineEnd - 1) + 1
      if (passes(window.slice(lineStart, lineEnd)))
        yield bytes.toString('utf8', start + lineStart, start + lineEnd)
    }
  }
}

function endsOfLinesWith(leads: RegExp[], window: string): number[] {
  const ends: number[] = []
  for (const lead of leads) {
    for (lead.lastIndex = 0; lead.test(window);) {
      const end = window.indexOf('\n', lead.lastIndex)
      // A line without an end is still being written.
      if (end < 0) break
      ends.push((lead.lastIndex = end))
    }
  }
  return leads.length === 1 ? ends : [...new Set(ends)].sort((a, b) => a - b)
}
