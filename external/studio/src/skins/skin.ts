import { type Arms, type Face, faceOf, FACES, isArm, type Part, type Side } from './atlas'

export const SIZE = 64
const FORMAT = 1
const HEADER_BYTES = 2
const TEXTURE_BYTES = SIZE * SIZE * 4

/** 0xRRGGBBAA. */
export type Color = number
export const TRANSPARENT: Color = 0
const BLANK: Color = 0xb4b4b4ff

export interface Skin {
  arms: Arms
  /** RGBA, row by row. */
  texture: Buffer
}

export const alphaOf = (color: Color): number => color & 0xff

const offsetOf = (face: Face, x: number, y: number): number =>
  ((face.y + y) * SIZE + face.x + x) * 4

/** Whatever colour an invisible pixel hides, it reads as `TRANSPARENT`. */
export function pixelAt({ texture }: Skin, face: Face, x: number, y: number): Color {
  const color = texture.readUInt32BE(offsetOf(face, x, y))
  return alphaOf(color) === 0 ? TRANSPARENT : color
}

export function setPixel({ texture }: Skin, face: Face, x: number, y: number, color: Color): void {
  texture.writeUInt32BE(color, offsetOf(face, x, y))
}

export function rowsOf(skin: Skin, face: Face): Color[][] {
  return Array.from({ length: face.height }, (_row, y) =>
    Array.from({ length: face.width }, (_pixel, x) => pixelAt(skin, face, x, y)),
  )
}

export function paintFace(skin: Skin, face: Face, colorAt: (x: number, y: number) => Color): void {
  for (let y = 0; y < face.height; y++) {
    for (let x = 0; x < face.width; x++) setPixel(skin, face, x, y, colorAt(x, y))
  }
}

/** Keeps the colours that transparent pixels hide. Gives the number of pixels that it changed. */
export function makeOpaque({ texture }: Skin, face: Face): number {
  let changed = 0
  for (let y = 0; y < face.height; y++) {
    for (let x = 0; x < face.width; x++) {
      const alpha = offsetOf(face, x, y) + 3
      if (texture[alpha] !== 0xff) changed++
      texture[alpha] = 0xff
    }
  }
  return changed
}

export function copyOf({ arms, texture }: Skin): Skin {
  return { arms, texture: Buffer.from(texture) }
}

/** A grey figure that wears nothing. */
export function blankSkin(): Skin {
  const skin: Skin = { arms: 'classic', texture: Buffer.alloc(TEXTURE_BYTES) }
  for (const face of FACES.classic) if (face.layer === 'base') paintFace(skin, face, () => BLANK)
  return skin
}

export function unpaintedFaces(skin: Skin): Face[] {
  const isBlank = (face: Face): boolean =>
    rowsOf(skin, face).every((row) => row.every((color) => color === BLANK))
  return FACES[skin.arms].filter((face) => face.layer === 'base' && isBlank(face))
}

export function countChanges(before: Skin, after: Skin): number {
  let changed = 0
  for (let offset = 0; offset < TEXTURE_BYTES; offset += 4) {
    if (before.texture.readUInt32BE(offset) !== after.texture.readUInt32BE(offset)) changed++
  }
  return changed
}

const MIRRORED_SIDE: Partial<Record<Side, Side>> = { left: 'right', right: 'left' }

/** Makes `to` the mirror image of `from`, so that an outer side stays on the outside. */
export function mirrorLimb(skin: Skin, from: Part, to: Part): void {
  for (const face of FACES[skin.arms].filter(({ part }) => part === to)) {
    const source = faceOf(skin.arms, from, face.layer, MIRRORED_SIDE[face.side] ?? face.side)
    paintFace(skin, face, (x, y) => pixelAt(skin, source, face.width - 1 - x, y))
  }
}

/** Drops or doubles a middle column of the arms, which keeps their edges and their symmetry. */
export function changeArms(skin: Skin, arms: Arms): void {
  const before = copyOf(skin)
  const armFaces = (kind: Arms): Face[] => FACES[kind].filter(({ part }) => isArm(part))
  for (const face of armFaces(before.arms)) paintFace(skin, face, () => TRANSPARENT)

  skin.arms = arms
  for (const face of armFaces(arms)) {
    const source = faceOf(before.arms, face.part, face.layer, face.side)
    const scale = (source.width - 1) / (face.width - 1)
    const last = face.width - 1
    const columnOf = (x: number): number =>
      face.part === 'rightArm'
        ? Math.round(x * scale)
        : source.width - 1 - Math.round((last - x) * scale)
    paintFace(skin, face, (x, y) => pixelAt(before, source, columnOf(x), y))
  }
}

/** A document's content: the format, whether the arms are slim, and the texture. */
export function toContent({ arms, texture }: Skin): Buffer {
  return Buffer.concat([Buffer.of(FORMAT, Number(arms === 'slim')), texture])
}

export function fromContent(content: Uint8Array): Skin {
  if (content[0] !== FORMAT || content.length !== HEADER_BYTES + TEXTURE_BYTES) {
    throw new Error('this skin is stored in a format that this version of the studio cannot read')
  }
  const texture = Buffer.from(content.subarray(HEADER_BYTES))
  return { arms: content[1] ? 'slim' : 'classic', texture }
}
