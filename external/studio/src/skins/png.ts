import { inflateSync } from 'node:zlib'
import { SessionError } from 'koishi'
import { PNG } from 'pngjs'
import { type Arms, faceOf, FACES } from './atlas'
import {
  alphaOf,
  makeOpaque,
  mirrorLimb,
  paintFace,
  rowsOf,
  SIZE,
  type Skin,
  TRANSPARENT,
} from './skin'

/** The signature, and the length and name of the header chunk that must follow it. */
const START = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')
const SIGNATURE_BYTES = 8
const HEADER_END = 33
/** A chunk's length, name and checksum. */
const CHUNK_FRAME_BYTES = 12
/** Twice what 16-bit RGBA needs. */
const MAX_INFLATED_BYTES = SIZE * SIZE * 16

export interface Imported {
  skin: Skin
  /** What was changed on the way in, as the keys of texts. */
  notes: ('legacy' | 'slim' | 'flattened' | 'filled')[]
  /** How many base pixels were not opaque. */
  filled: number
}

/**
 * The file up to its last chunk, since chat apps append bytes that pngjs refuses. pngjs would also
 * believe a second header, and inflate an interlaced image without limit.
 */
function boundedPng(bytes: Buffer): Buffer {
  const compressed: Buffer[] = []
  for (let start = HEADER_END; start + CHUNK_FRAME_BYTES <= bytes.length;) {
    const end = start + CHUNK_FRAME_BYTES + bytes.readUInt32BE(start)
    const name = bytes.toString('latin1', start + 4, start + 8)
    if (name === 'IHDR') throw new Error('it has two headers')
    if (name === 'IDAT') compressed.push(bytes.subarray(start + 8, end - 4))
    if (name === 'IEND') {
      inflateSync(Buffer.concat(compressed), { maxOutputLength: MAX_INFLATED_BYTES })
      return bytes.subarray(0, end)
    }
    start = end
  }
  throw new Error('it is cut off')
}

function decode(bytes: Buffer): PNG {
  if (bytes.length < HEADER_END || !bytes.subarray(0, START.length).equals(START)) {
    throw new SessionError('studio.skin.problems.not-png')
  }
  const width = bytes.readUInt32BE(SIGNATURE_BYTES + 8)
  const height = bytes.readUInt32BE(SIGNATURE_BYTES + 12)
  if (width !== SIZE || (height !== SIZE && height !== SIZE / 2)) {
    throw new SessionError('studio.skin.problems.size', { width, height })
  }
  try {
    return PNG.sync.read(boundedPng(bytes))
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error)
    throw new SessionError('studio.skin.problems.damaged', { reason })
  }
}

/** No file says which arms it has, but slim ones leave the last two columns of each back empty. */
function guessArms(texture: Buffer): Arms {
  const skin: Skin = { arms: 'classic', texture }
  const rows = (['rightArm', 'leftArm'] as const).flatMap((part) =>
    rowsOf(skin, faceOf('classic', part, 'base', 'back')),
  )
  const isEmpty = (from: number): boolean =>
    rows.every((row) => row.slice(from).every((color) => alphaOf(color) === 0))
  return isEmpty(2) && !isEmpty(0) ? 'slim' : 'classic'
}

export function importPng(bytes: Buffer): Imported {
  const { height, data } = decode(bytes)
  const isLegacy = height < SIZE
  const texture = Buffer.concat([data], SIZE * SIZE * 4)
  const skin: Skin = { arms: isLegacy ? 'classic' : guessArms(texture), texture }
  const faces = FACES[skin.arms]
  const notes: Imported['notes'] = skin.arms === 'slim' ? ['slim'] : []

  // A file without transparency has its background where the outer layer is, which would hide all.
  if (data.every((byte, index) => index % 4 !== 3 || byte === 0xff)) {
    for (const face of faces) if (face.layer === 'outer') paintFace(skin, face, () => TRANSPARENT)
    notes.push('flattened')
  }

  const isInFile = ({ y }: { y: number }): boolean => y < height
  const base = faces.filter((face) => face.layer === 'base' && isInFile(face))
  const filled = base.reduce((sum, face) => sum + makeOpaque(skin, face), 0)
  if (filled > 0) notes.push('filled')

  if (isLegacy) {
    mirrorLimb(skin, 'rightArm', 'leftArm')
    mirrorLimb(skin, 'rightLeg', 'leftLeg')
    notes.push('legacy')
  }
  return { skin, notes, filled }
}

export function exportPng({ texture }: Skin): Buffer {
  const png = new PNG({ width: SIZE, height: SIZE })
  png.data = texture
  return PNG.sync.write(png)
}
