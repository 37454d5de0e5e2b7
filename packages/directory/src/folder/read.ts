import { constants } from 'node:fs'
import { open, realpath } from 'node:fs/promises'
import { isAbsolute, join, relative, sep } from 'node:path'
import { type Problem, ProblemError } from '../diagnostics'
import { formatSize } from '../limits'
import { decodeText } from '../text'

/** A Windows line end in UTF-16 takes four bytes on disk for one of text. */
const MAX_BYTES_PER_TEXT_BYTE = 4
/** Well under any limit on open files, and enough to keep Node's thread pool busy. */
const BATCH_SIZE = 16

/** Where `path` really is, relative to `root`. Throws if a link takes it out of `root`. */
export async function resolveInside(root: string, path: string): Promise<string> {
  const real = relative(root, await realpath(join(root, path)))
  const parts = real.split(sep)
  if (parts[0] === '..' || isAbsolute(real)) throw new ProblemError({ code: 'file.outside' })
  return parts.join('/')
}

/** The text of a file inside `root`. Throws a ProblemError whatever goes wrong. */
export async function readText(root: string, path: string, limit: number): Promise<string> {
  const bytes = await readBytes(root, path, limit).catch((error: unknown) => {
    throw new ProblemError(fileProblem(error))
  })
  const text = decodeText(bytes)
  if (text === undefined) throw new ProblemError({ code: 'file.not-text' })
  if (Buffer.byteLength(text) > limit) throw tooLarge(limit)
  return text
}

/** As `readText`, trimmed, for files that must say something. */
export async function readProse(root: string, path: string, limit: number): Promise<string> {
  const text = (await readText(root, path, limit)).trim()
  if (!text) throw new ProblemError({ code: 'file.empty' })
  return text
}

/** The first bytes of a file that the scan has found to be a regular one. */
export async function readStart(root: string, path: string, length: number): Promise<Uint8Array> {
  const file = await open(join(root, path), constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    return (await file.read(Buffer.alloc(length), 0, length, 0)).buffer
  } finally {
    await file.close()
  }
}

/** Explains an error of the file system. */
export function fileProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  const { code: reason = String(error) } = error as NodeJS.ErrnoException
  if (reason === 'ENOENT' || reason === 'ENOTDIR') return { code: 'file.missing' }
  if (reason === 'ELOOP') return { code: 'file.loop' }
  return { code: 'file.unreadable', params: { reason } }
}

/** `Promise.all` over `items`, a few at a time. */
export async function mapInBatches<T, R>(
  items: readonly T[],
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = []
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    results.push(...(await Promise.all(items.slice(start, start + BATCH_SIZE).map(work))))
  }
  return results
}

async function readBytes(root: string, path: string, limit: number): Promise<Uint8Array> {
  const real = join(root, await resolveInside(root, path))
  // Opening a FIFO would otherwise wait for a writer. Windows has neither FIFOs nor these flags.
  const file = await open(real, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
  try {
    const stats = await file.stat()
    if (!stats.isFile()) throw new ProblemError({ code: 'file.not-regular' })
    if (stats.size > limit * MAX_BYTES_PER_TEXT_BYTE) throw tooLarge(limit)
    return await file.readFile()
  } finally {
    await file.close()
  }
}

function tooLarge(limit: number): ProblemError {
  return new ProblemError({ code: 'file.too-large', params: { limit: formatSize(limit) } })
}
