import { createHash } from 'node:crypto'
import { appendFile, readdir, readFile, rm, stat, utimes } from 'node:fs/promises'
import { join, parse } from 'node:path'
import { replaceFile, unlessMissing } from '@agentdir/kit'
import { Time } from 'koishi'

/** A direction, at one byte for each dimension. */
export type Vector = Int8Array

const HEADER_BYTES = 4
const KEY_BYTES = 16
const LARGEST_BYTE = 127
/** Until then, going back to a model or an agent costs nothing. */
const KEEP_UNUSED_MS = 30 * Time.day

export function keyOf(text: string): string {
  return createHash('sha256').update(text).digest().toString('hex', 0, KEY_BYTES)
}

export function compact(numbers: number[]): Vector {
  const largest = numbers.reduce((most, it) => Math.max(most, Math.abs(it)), 0)
  return Int8Array.from(numbers, (it) => Math.round((it / largest) * LARGEST_BYTE))
}

/** The cosine of the angle between two vectors. */
export function similarity(a: Vector, b: Vector): number {
  let [ab, aa, bb] = [0, 0, 0]
  for (let at = 0; at < a.length; at++) {
    const x = a[at] as number
    const y = b[at] as number
    ab += x * y
    aa += x * x
    bb += y * y
  }
  return ab / Math.sqrt(aa * bb) || 0
}

/**
 * One model's vectors, by the keys of their texts. The file has the number of dimensions, and then
 * a key and a vector for each text. It is appended to, so a crash loses one request at most.
 */
export class VectorFile {
  dimensions = 0
  private vectors = new Map<string, Vector>()

  private constructor(private readonly path: string) {}

  /** `name` is its path without the extension, which is the version of the format. */
  static async open(name: string): Promise<VectorFile> {
    const file = new VectorFile(`${name}.v1`)
    const bytes = await unlessMissing(readFile(file.path))
    if (!bytes || bytes.length < HEADER_BYTES) return file
    file.dimensions = bytes.readUInt32LE()
    const size = KEY_BYTES + file.dimensions
    for (let at = HEADER_BYTES; at + size <= bytes.length; at += size) {
      const vector = new Int8Array(bytes.buffer, bytes.byteOffset + at + KEY_BYTES, file.dimensions)
      file.vectors.set(bytes.toString('hex', at, at + KEY_BYTES), vector)
    }
    return file
  }

  get(key: string): Vector | undefined {
    return this.vectors.get(key)
  }

  /** Vectors of another length mean that the model has changed under its name, so the old ones go. */
  async add(entries: [string, Vector][]): Promise<void> {
    const dimensions = entries[0]?.[1].length ?? this.dimensions
    if (dimensions !== this.dimensions) return this.rewrite(entries, dimensions)
    // A file that was deleted, or torn by a full disk, cannot be continued.
    const { size = 0 } = (await unlessMissing(stat(this.path))) ?? {}
    if (size % (KEY_BYTES + dimensions) !== HEADER_BYTES) {
      return this.rewrite([...this.vectors, ...entries], dimensions)
    }
    await appendFile(this.path, recordsOf(entries))
    for (const [key, vector] of entries) this.vectors.set(key, vector)
  }

  /** Drops the others once they are the greater part. Until then, undoing an edit costs nothing. */
  async keep(keys: Set<string>): Promise<void> {
    if (this.vectors.size <= 2 * keys.size) return
    const kept = [...this.vectors].filter(([key]) => keys.has(key))
    // Copied, since a view would hold the whole of the old file in memory.
    await this.rewrite(
      kept.map(([key, vector]) => [key, vector.slice()]),
      this.dimensions,
    )
  }

  clear(): Promise<void> {
    return this.rewrite([], 0)
  }

  private async rewrite(entries: [string, Vector][], dimensions: number): Promise<void> {
    const header = Buffer.alloc(HEADER_BYTES)
    header.writeUInt32LE(dimensions)
    await replaceFile(this.path, Buffer.concat([header, recordsOf(entries)]))
    this.dimensions = dimensions
    this.vectors = new Map(entries)
  }
}

/** Dates the files that are in use, and deletes those that have long been out of it. */
export async function sweepVectors(folder: string, inUse: string[], now: number): Promise<void> {
  for (const file of (await unlessMissing(readdir(folder))) ?? []) {
    const path = join(folder, file)
    if (inUse.includes(parse(file).name)) await utimes(path, new Date(now), new Date(now))
    else {
      const { mtimeMs = now } = (await unlessMissing(stat(path))) ?? {}
      if (now - mtimeMs > KEEP_UNUSED_MS) await rm(path, { force: true })
    }
  }
}

function recordsOf(entries: [string, Vector][]): Buffer {
  return Buffer.concat(entries.flatMap(([key, it]) => [Buffer.from(key, 'hex'), Buffer.from(it)]))
}
