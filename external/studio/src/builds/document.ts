import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { volumeOf } from './boxes'
import { BuildError } from './errors'
import { LIMITS } from './limits'
import { type Build, emptyBuild, plotOf } from './plot'

/*
 * A stored build is "ADVX", a version byte, and then deflated: a line of JSON with all but the two
 * arrays, the cells, and the owners. The arrays hold 16-bit numbers, little-endian. Version 2
 * adds a spawn and a tour. A build with neither is still written as version 1.
 */
const MAGIC = 'ADVX'
const VERSION = 2
const MAX_HEADER_BYTES = 8 * 1024 * 1024

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength)

/** Equal builds give equal bytes, once they are trimmed. */
export function encode(build: Build): Buffer {
  const { origin, size, palette, parts, marks, spawn, tour, cells, owners } = build
  const version = spawn || tour ? VERSION : 1
  const header = Buffer.from(
    `${JSON.stringify({ origin, size, palette, parts, marks, spawn, tour })}\n`,
  )
  const body = deflateRawSync(Buffer.concat([header, bytesOf(cells), bytesOf(owners)]))
  const content = Buffer.concat([Buffer.from(MAGIC), Buffer.of(version), body])
  if (content.length <= LIMITS.documentBytes && header.length <= MAX_HEADER_BYTES) return content

  const kib = LIMITS.documentBytes / 1024
  throw new BuildError(
    'document',
    `the build would take more than ${kib} KiB to store. Make it smaller, or its blocks less random.`,
    { kib },
  )
}

function inflate(deflated: Uint8Array): Build {
  const body = inflateRawSync(deflated, { maxOutputLength: MAX_HEADER_BYTES + LIMITS.cells * 4 })
  const start = body.indexOf('\n') + 1
  const header = JSON.parse(body.toString('utf8', 0, start)) as Build
  // A copy, since the arrays can begin at an odd byte.
  const numbers = new Uint16Array(new Uint8Array(body.subarray(start)).buffer)
  const count = volumeOf(plotOf(header))
  if (numbers.length !== count * 2) throw new Error('its cells do not match its size')
  return { ...header, cells: numbers.subarray(0, count), owners: numbers.subarray(count) }
}

/** Without content, the build is empty. */
export function decode(content: Uint8Array | undefined): Build {
  if (!content) return emptyBuild()
  const bytes = bytesOf(content)
  try {
    if (bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) throw new Error('it is no build')
    const version = bytes[MAGIC.length]
    if (!version || version > VERSION)
      throw new Error(`its format is version ${version}, not 1 to ${VERSION}`)
    return inflate(bytes.subarray(MAGIC.length + 1))
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error)
    throw new BuildError('unreadable', `the stored build cannot be read: ${cause}. Do not retry.`)
  }
}
