/** `#rgb`, `#rrggbb`, `#rrggbbaa`, `transparent`, or a letter of the batch's palette. */
type Color = string

/** A face such as `head.base.front`, a pattern such as `*Arm.base.*`, or a list of these. */
type Faces = string | string[]

/** Coordinates are the face's own, from its top left corner as seen from outside the figure. */
type Operation =
  /** The whole face, or a rectangle of it. */
  | {
      op: 'fill'
      face: Faces
      color: Color
      x?: number
      y?: number
      width?: number
      height?: number
    }
  | { op: 'pixels'; face: Faces; color: Color; points: [x: number, y: number][] }
  /** One palette letter a pixel; `.` leaves a pixel as it is, and `_` clears it. */
  | { op: 'rows'; face: Faces; rows: string[]; x?: number; y?: number }
  /** One face to others of its size. */
  | { op: 'copy'; from: string; to: Faces; flip?: 'x' | 'y' }
  /** A whole arm or leg, with both layers, to the other one as its mirror image. */
  | { op: 'mirror'; from: 'rightArm' | 'leftArm' | 'rightLeg' | 'leftLeg' }
  /** Makes the arms four pixels wide, or three. */
  | { op: 'arms'; to: 'classic' | 'slim' }

/** The document's name, `skin` by default. */
interface Named {
  name?: string
}

/** `revision` is 0 while there is no such skin, which then reads as a grey figure. */
interface Revision {
  name: string
  revision: number
}

/** The bridge `studio.skin`, as an agent's code sees it. */
export interface SkinBridge {
  /** The faces' names and sizes, and how they lie on the figure. */
  atlas(input?: Named): Promise<{ parts: Record<string, Record<string, string>>; notes: string[] }>
  /** The revision, who made it, and which faces are still as a new skin has them. */
  state(input?: Named): Promise<Revision & { arms: string; last?: object; unpainted: string[] }>
  /** Faces as rows of letters, which `apply` takes back as they are. */
  read(
    input: Named & { faces: Faces },
  ): Promise<Revision & { palette: Record<string, Color>; faces: Record<string, string[] | Color> }>
  /** All operations as one step, or none of them. */
  apply(
    input: Named & {
      revision: number
      summary?: string
      palette?: Record<string, Color>
      operations: Operation[]
    },
  ): Promise<Revision & { changedPixels: number }>
  /** Paints 2 to 6 copies of the skin onto one numbered sheet, from which a person picks. */
  prepareVariants(
    input: Named & {
      revision: number
      variants: { label: string; palette?: Record<string, Color>; operations: Operation[] }[]
    },
  ): Promise<
    Revision & {
      variants: { number: number; label: string }[]
      next: string
      __image: { base64: string }
    }
  >
  /** The figure from the front and the back. Return the result, and the model sees the picture. */
  render(input?: Named): Promise<Revision & { __image: { base64: string } }>
  undo(input: Named & { revision: number }): Promise<Revision>
  redo(input: Named & { revision: number }): Promise<Revision>
}
