import { gunzipSync } from 'node:zlib'
import { parseUncompressed, simplify } from 'prismarine-nbt'

type SchemProblem =
  | 'not-schematic'
  | 'legacy-schematic'
  | 'litematic'
  | 'structure'
  | 'unsupported-version'
  | 'damaged'
  | 'too-large'

/** A file that cannot be imported. `code` is for the locales, the message for logs and models. */
export class SchemError extends Error {
  constructor(
    readonly code: SchemProblem,
    message: string,
  ) {
    super(message)
  }
}

const COMPOUND = 10
const LIST = 9
const STRING = 8
const NUMBER_BYTES: Record<number, number> = { 1: 1, 2: 2, 3: 4, 4: 8, 5: 4, 6: 8 }
const ARRAY_ITEM_BYTES: Record<number, number> = { 7: 1, 11: 4, 12: 8 }
const MAX_TAGS = 500_000
const MAX_DEPTH = 64

/** The root of an NBT file, gzipped or not, as plain data. */
export function readNbt(file: Uint8Array, maxBytes: number): Record<string, unknown> {
  const data = unpack(file, maxBytes)
  if (data[0] !== COMPOUND) throw new SchemError('not-schematic', 'the file is not a schematic')
  try {
    checkSize(data)
    return simplify(parseUncompressed(data, 'big', { noArraySizeCheck: true }))
  } catch (error) {
    if (error instanceof SchemError) throw error
    // A line feed is the byte of a compound, so a text can get this far.
    if (!isGzip(file)) throw new SchemError('not-schematic', 'the file is not a schematic')
    throw new SchemError('damaged', `the file's data is broken: ${(error as Error).message}`)
  }
}

function isGzip(file: Uint8Array): boolean {
  return file[0] === 0x1f && file[1] === 0x8b
}

function unpack(file: Uint8Array, maxBytes: number): Buffer {
  const tooLarge = new SchemError('too-large', `the file unpacks to more than ${maxBytes} bytes`)
  if (file.length > maxBytes) throw tooLarge
  if (!isGzip(file)) return Buffer.from(file)
  try {
    return gunzipSync(file, { maxOutputLength: maxBytes })
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge
    throw new SchemError('damaged', `the file cannot be unpacked: ${message}`)
  }
}

/**
 * Walks the tags without keeping any. The parser makes an object of each, and five bytes can
 * announce a list of millions, so a limit on bytes alone does not bound its memory.
 */
function checkSize(data: Buffer): void {
  let at = 1
  let tags = 0

  function skipString(): void {
    at += 2 + data.readUInt16BE(at)
  }

  function skip(type: number, depth: number): void {
    if (++tags > MAX_TAGS || depth > MAX_DEPTH) {
      throw new SchemError('too-large', `the file has over ${MAX_TAGS} tags or ${MAX_DEPTH} levels`)
    }
    if (type === COMPOUND) {
      for (let inner = data.readUInt8(at++); inner; inner = data.readUInt8(at++)) {
        skipString()
        skip(inner, depth + 1)
      }
    } else if (type === LIST) {
      const inner = data.readUInt8(at)
      const count = data.readInt32BE(at + 1)
      at += 5
      for (let item = 0; item < count; item++) skip(inner, depth + 1)
    } else if (type === STRING) {
      skipString()
    } else if (ARRAY_ITEM_BYTES[type]) {
      at += 4 + data.readUInt32BE(at) * ARRAY_ITEM_BYTES[type]
    } else if (NUMBER_BYTES[type]) {
      at += NUMBER_BYTES[type]
    } else {
      throw new Error(`unknown tag ${type}`)
    }
  }

  skipString()
  skip(COMPOUND, 0)
}
