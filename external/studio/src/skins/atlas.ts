export const PARTS = ['head', 'body', 'rightArm', 'leftArm', 'rightLeg', 'leftLeg'] as const
const LAYERS = ['base', 'outer'] as const
export const SIDES = ['top', 'bottom', 'right', 'front', 'left', 'back'] as const

export type Part = (typeof PARTS)[number]
export type Layer = (typeof LAYERS)[number]
export type Side = (typeof SIDES)[number]
/** Four pixels wide, or three. */
export type Arms = 'classic' | 'slim'

export interface Rectangle {
  x: number
  y: number
  width: number
  height: number
}

/** One side of one layer of a part, and where it lies in the 64×64 texture. */
export interface Face extends Rectangle {
  name: string
  part: Part
  layer: Layer
  side: Side
}

/** The top left corner of each unfolded box. */
const CORNERS: Record<Part, Record<Layer, [x: number, y: number]>> = {
  head: { base: [0, 0], outer: [32, 0] },
  body: { base: [16, 16], outer: [16, 32] },
  rightArm: { base: [40, 16], outer: [40, 32] },
  leftArm: { base: [32, 48], outer: [48, 48] },
  rightLeg: { base: [0, 16], outer: [0, 32] },
  leftLeg: { base: [16, 48], outer: [0, 48] },
}

export function isArm(part: Part): boolean {
  return part === 'rightArm' || part === 'leftArm'
}

export function sizeOf(part: Part, arms: Arms): [width: number, height: number, depth: number] {
  if (part === 'head') return [8, 8, 8]
  if (part === 'body') return [8, 12, 4]
  return [isArm(part) && arms === 'slim' ? 3 : 4, 12, 4]
}

export function faceOf(arms: Arms, part: Part, layer: Layer, side: Side): Face {
  const [width, height, depth] = sizeOf(part, arms)
  const [x, y] = CORNERS[part][layer]
  const unfolded: Record<Side, Rectangle> = {
    top: { x: x + depth, y, width, height: depth },
    bottom: { x: x + depth + width, y, width, height: depth },
    right: { x, y: y + depth, width: depth, height },
    front: { x: x + depth, y: y + depth, width, height },
    left: { x: x + depth + width, y: y + depth, width: depth, height },
    back: { x: x + 2 * depth + width, y: y + depth, width, height },
  }
  return { name: `${part}.${layer}.${side}`, part, layer, side, ...unfolded[side] }
}

function allFaces(arms: Arms): Face[] {
  return PARTS.flatMap((part) =>
    LAYERS.flatMap((layer) => SIDES.map((side) => faceOf(arms, part, layer, side))),
  )
}

export const FACES: Record<Arms, Face[]> = { classic: allFaces('classic'), slim: allFaces('slim') }

/** The faces that a name or a pattern with `*` means, whatever its case. */
export function matchFaces(arms: Arms, pattern: string): Face[] {
  const words = pattern.toLowerCase().split('.')
  if (words.length !== 3) return []
  const [parts, layers, sides] = [PARTS, LAYERS, SIDES].map((names, index) =>
    names.filter((name) => fits(name.toLowerCase(), words[index]!)),
  )
  return FACES[arms].filter(
    ({ part, layer, side }) =>
      parts!.includes(part) && layers!.includes(layer) && sides!.includes(side),
  )
}

function fits(name: string, word: string): boolean {
  const [start = '', end, extra] = word.split('*')
  if (end === undefined) return name === start
  return extra === undefined && name.startsWith(start) && name.endsWith(end)
}
