/** Where the camera stands. `front` looks north from the south, `side` west from the east. */
export const ANGLES = [
  'southeast',
  'southwest',
  'northwest',
  'northeast',
  'front',
  'side',
  'top',
] as const
export type Angle = (typeof ANGLES)[number]
export const DEFAULT_ANGLE: Angle = 'southeast'
