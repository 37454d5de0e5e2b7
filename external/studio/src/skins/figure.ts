import { add } from '../render/camera'
import { type Arms, type Face, FACES, type Part, type Side, sizeOf } from './atlas'

/** In skin pixels: x to the figure's left, y up from its soles, z to where it looks. */
export type Vector = [x: number, y: number, z: number]

/** A face in space: its top left corner, and its edges along the face's own x and y. */
export interface Quad {
  face: Face
  corner: Vector
  across: Vector
  down: Vector
  outward: Vector
}

/** Each side on a cube from -1 to 1. The game lays the bottom like the top, so it is mirrored. */
const CUBE: Record<Side, Omit<Quad, 'face'>> = {
  front: { corner: [-1, 1, 1], across: [2, 0, 0], down: [0, -2, 0], outward: [0, 0, 1] },
  back: { corner: [1, 1, -1], across: [-2, 0, 0], down: [0, -2, 0], outward: [0, 0, -1] },
  right: { corner: [-1, 1, -1], across: [0, 0, 2], down: [0, -2, 0], outward: [-1, 0, 0] },
  left: { corner: [1, 1, 1], across: [0, 0, -2], down: [0, -2, 0], outward: [1, 0, 0] },
  top: { corner: [-1, 1, -1], across: [2, 0, 0], down: [0, 0, 2], outward: [0, 1, 0] },
  bottom: { corner: [-1, -1, -1], across: [2, 0, 0], down: [0, 0, 2], outward: [0, -1, 0] },
}

interface Pose {
  joint: Vector
  /** The part's centre, from its joint. */
  centre: Vector
  /** Degrees backwards, and to the figure's left. */
  swing: number
  spread: number
}

/** Standing at ease, which parts the limbs and hides little of them. */
function poseOf(part: Part, arms: Arms): Pose {
  const arm = sizeOf('leftArm', arms)[0] / 2
  const poses: Record<Part, Pose> = {
    head: { joint: [0, 24, 0], centre: [0, 4, 0], swing: 0, spread: 0 },
    body: { joint: [0, 24, 0], centre: [0, -6, 0], swing: 0, spread: 0 },
    rightArm: { joint: [-4, 23, 0], centre: [-arm, -5, 0], swing: 2, spread: -8 },
    leftArm: { joint: [4, 23, 0], centre: [arm, -5, 0], swing: -2, spread: 8 },
    rightLeg: { joint: [-1.95, 12.2, 0], centre: [0, -6, 0], swing: 3, spread: -3 },
    leftLeg: { joint: [1.95, 12.2, 0], centre: [0, -6, 0], swing: -3, spread: 3 },
  }
  return poses[part]
}

function rotate([x, y, z]: Vector, axis: 'x' | 'y' | 'z', degrees: number): Vector {
  const cos = Math.cos((degrees * Math.PI) / 180)
  const sin = Math.sin((degrees * Math.PI) / 180)
  if (axis === 'x') return [x, y * cos - z * sin, y * sin + z * cos]
  if (axis === 'y') return [x * cos + z * sin, y, z * cos - x * sin]
  return [x * cos - y * sin, x * sin + y * cos, z]
}

/** How far a layer stands off its part, as in the game. */
function marginOf({ part, layer }: Face): number {
  if (layer === 'base') return 0
  return part === 'head' ? 0.5 : 0.25
}

/** The faces as a viewer sees them: x to the right, y up, z towards the eye. */
export function quadsOf(arms: Arms, view: { turn: number; tilt: number }): Quad[] {
  const seen = (vector: Vector): Vector => rotate(rotate(vector, 'y', view.turn), 'x', view.tilt)

  return FACES[arms].map((face) => {
    const { joint, centre, swing, spread } = poseOf(face.part, arms)
    const [width, height, depth] = sizeOf(face.part, arms)
    const margin = marginOf(face)
    const sized = ([x, y, z]: Vector): Vector => [
      x * (width / 2 + margin),
      y * (height / 2 + margin),
      z * (depth / 2 + margin),
    ]
    const posed = (vector: Vector): Vector => rotate(rotate(vector, 'x', swing), 'z', spread)
    const { corner, across, down, outward } = CUBE[face.side]
    return {
      face,
      corner: seen(add(joint, posed(add(centre, sized(corner))))),
      across: seen(posed(sized(across))),
      down: seen(posed(sized(down))),
      outward: seen(posed(outward)),
    }
  })
}
