/** A pixel of a 16×16 texture. */
export interface Texel {
  /** What the paint's colour is multiplied by. */
  shade: number
  /** Use the paint's second colour, if it has one. */
  accent?: boolean
  /** 0 is a hole. Default: 1. */
  alpha?: number
}

const HOLE: Texel = { shade: 1, alpha: 0 }

/** From 0 to 1, and always the same for the same arguments. */
export function noise(x: number, y: number, seed = 0): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1)
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32
}

/** A shade within `amount` of 1. */
function vary(amount: number, x: number, y: number, seed = 0): number {
  return 1 + amount * (2 * noise(x, y, seed) - 1)
}

/** How many pixels lie between this one and the edge. */
function inset(x: number, y: number): number {
  return Math.min(x, y, 15 - x, 15 - y)
}

function isPatch(x: number, y: number): boolean {
  return noise(x >> 2, (y + 1) >> 2, 7) + 0.6 * noise(x, y, 8) > 0.98
}

/** Rows of bricks, each row shifted against the last. */
function bond(x: number, y: number, width: number, height: number, shift: number) {
  const row = Math.floor(y / height)
  const along = (x + row * shift) % 16
  const joint = y % height === height - 1 || along % width === width - 1
  const bevel = y % height === 0 ? 1.09 : 1
  const shade = bevel * vary(0.07, Math.floor(along / width), row) * vary(0.045, x >> 1, y, 1)
  return { joint, shade }
}

/** Rounded stones: each pixel belongs to the nearest of nine points, repeating at the edges. */
function cobble(x: number, y: number): Texel {
  const stones = Array.from({ length: 9 }, (_, stone) => {
    const centreX = ((stone % 3) + 0.8 * noise(stone, 1)) * (16 / 3)
    const centreY = (Math.floor(stone / 3) + 0.8 * noise(stone, 2)) * (16 / 3)
    const down = ((y - centreY + 24) % 16) - 8
    return { stone, down, far: Math.hypot(((x - centreX + 24) % 16) - 8, down) }
  }).sort((one, other) => one.far - other.far)
  const { stone, down, far } = stones[0]!
  const shade = stones[1]!.far - far < 0.8 ? 0.72 : vary(0.13, stone, 3) * (1.08 - 0.03 * down)
  return { shade: shade * vary(0.04, x, y), accent: isPatch(x, y) }
}

function flower(x: number, y: number): Texel {
  const fromBloom = Math.hypot(x - 7.5, y - 6)
  if (fromBloom < 2.8) return { shade: fromBloom < 1 ? 0.75 : vary(0.1, x, y) }
  const leaf = y > 10 && Math.abs(x - 7.5) === 15.5 - y
  return (y > 7 && x === 7) || leaf ? { shade: vary(0.1, x, y), accent: true } : HOLE
}

/** Our own textures, as functions of a pixel's place: X to the right, Y down. */
export const PATTERNS = {
  plain: (x, y) => ({ shade: vary(0.015, x, y) }),
  sand: (x, y) => ({ shade: vary(0.06, x, y) * vary(0.025, x >> 1, y >> 1, 1) }),
  speckles: (x, y) => ({ shade: vary(0.1, x, y) * vary(0.08, x >> 1, y >> 1, 1) }),
  rock: (x, y) => ({ shade: vary(0.08, (x + 3 * y) >> 2, y) * vary(0.025, x, y, 1) }),
  strata: (x, y) => ({ shade: vary(0.06, 0, y >> 1) * vary(0.04, x >> 1, y, 1) }),
  wool: (x, y) => ({ shade: ((x + 2 * y) % 4 < 2 ? 1.025 : 0.975) * vary(0.03, x, y) }),
  cobble,
  polished(x, y) {
    const edge = x === 15 || y === 15 ? 0.86 : 1.07
    return { shade: (inset(x, y) ? 1 : edge) * vary(0.025, x >> 1, y) }
  },
  chiseled: (x, y) => ({ shade: (inset(x, y) % 3 === 2 ? 0.76 : 1.05) * vary(0.03, x, y) }),
  glazed(x, y) {
    const ring = (Math.abs(x - 7.5) + Math.abs(y - 7.5)) % 6
    return { shade: ring < 2 ? 1.35 : ring < 4 ? 1 : 0.75 }
  },
  planks(x, y) {
    const board = y >> 2
    const seam = y % 4 === 3 ? 0.76 : x === (board * 7 + 3) % 16 ? 0.84 : 1.05
    return { shade: seam * vary(0.04, board, 0) * vary(0.05, (x + 5 * y) >> 2, y) }
  },
  bricks(x, y) {
    const { joint, shade } = bond(x, y, 8, 4, 4)
    return { shade: joint ? 0.8 : shade, accent: joint }
  },
  masonry(x, y) {
    const { joint, shade } = bond(x, y, 16, 8, 8)
    return { shade: joint ? 0.7 : 1.04 * shade, accent: isPatch(x, y) }
  },
  tiles(x, y) {
    const { joint, shade } = bond(x, y, 8, 8, 0)
    return { shade: joint ? 0.74 : 1.05 * shade }
  },
  bark: (x, y) => ({ shade: vary(0.14, x, 0) * vary(0.12, x, (y + 3 * x) >> 2, 1) }),
  birch: (x, y) => ({ shade: noise((x + y) >> 2, y, 4) > 0.87 ? 0.3 : vary(0.04, x, y) }),
  grain: (x, y) => ({ shade: vary(0.06, x, 0) * vary(0.035, x, (y + 3 * x) >> 2, 1) }),
  rings: (x, y) => ({
    shade: (inset(x, y) % 2 ? 1.04 : 0.88) * vary(0.03, x, y),
    accent: inset(x, y) === 0,
  }),
  panel(x, y) {
    const depth = Math.min(inset(x, y), Math.abs(x - 7.5) + 0.5)
    return { shade: (depth < 2 ? 1.06 : depth < 3 ? 0.7 : 0.92) * vary(0.04, x, y >> 2) }
  },
  books(x, y) {
    if (x === 0 || x === 15 || y % 8 === 0 || y % 8 === 7) return { shade: 1 }
    return { shade: y % 8 < 3 * noise(x, y >> 3) ? 0.25 : 0.3 + 0.7 * noise(x, y >> 3, 2) }
  },
  lawn: (x, y) => ({ shade: vary(0.08, x, y) * vary(0.06, x >> 1, y >> 1, 1) }),
  turf: (x, y) => ({ shade: vary(0.11, x, y), accent: y < 2.5 + 3 * noise(x, 0, 5) }),
  leaves(x, y) {
    if (noise(x, y, 3) < 0.14) return HOLE
    const shade = vary(0.17, (x + (y >> 1)) >> 1, y >> 1) * vary(0.1, x, y, 1)
    return { shade, accent: noise(x >> 1, y >> 1, 6) > 0.85 }
  },
  glass(x, y) {
    if (!inset(x, y)) return { shade: 1.1, alpha: 0.7 }
    const glint = (x + y === 8 || x + y === 11) && inset(x, y) > 1
    return glint ? { shade: 1.3, alpha: 0.65 } : { shade: 0.9, alpha: 0.3 }
  },
  stained: (x, y) => (inset(x, y) ? { shade: 1.1, alpha: 0.55 } : { shade: 0.95, alpha: 0.8 }),
  water(x, y) {
    const ripple = noise((x + 3 * y) >> 2, y, 2) > 0.9
    return { shade: ripple ? 1.22 : vary(0.04, x >> 2, y), alpha: ripple ? 0.68 : 0.6 }
  },
  bars: (x, y) => ((x + 1) % 4 < 2 || y === 7 ? { shade: vary(0.12, x, y >> 2) } : HOLE),
  ladder(x, y) {
    if (y % 4 === 1 && x > 0 && x < 15) return { shade: 1.1 }
    return Math.abs(Math.abs(x - 7.5) - 5) < 1 ? { shade: vary(0.08, x, y) } : HOLE
  },
  blades(x, y) {
    const tip = 3 + 7 * noise(x, 0) + Math.abs(x - 7.5) / 2
    return y > tip && (x % 2 || y > 13) ? { shade: vary(0.08, x, 1) * (1.25 - y / 45) } : HOLE
  },
  bush(x, y) {
    if (Math.abs(x - 7.5) > 4 + y / 3 || noise(x, y >> 1, 4) < 0.35) return HOLE
    return { shade: vary(0.15, x, y), accent: noise(x >> 1, y >> 1, 2) > 0.66 }
  },
  pad(x, y) {
    const notch = x > 8 && Math.abs(y - 7.5) < (x - 7) / 4
    return Math.hypot(x - 7.5, y - 7.5) > 6.6 || notch ? HOLE : { shade: vary(0.08, x, y) }
  },
  flower,
} satisfies Record<string, (x: number, y: number) => Texel>

export type Pattern = keyof typeof PATTERNS
