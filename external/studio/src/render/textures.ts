import { type Paint, toRgb } from '../blocks/block'
import { PATTERNS, type Texel } from '../blocks/patterns'

/** 16 × 16 pixels of red, green, blue and alpha. */
export type Texture = Uint8ClampedArray

/** Paints are constants, so this holds a bounded number of textures. */
const made = new WeakMap<Paint, Map<string, Texture>>()

/**
 * `blur` averages squares of that many pixels, for blocks too small to show each one. `turned` lays
 * the pattern on its side.
 */
export function textureOf(paint: Paint, blur: number, turned = false): Texture {
  const versions = made.get(paint) ?? new Map<string, Texture>()
  made.set(paint, versions)
  const key = `${blur} ${turned}`
  const texture = versions.get(key) ?? blurred(painted(paint, turned), blur)
  versions.set(key, texture)
  return texture
}

function painted({ pattern, color, accent = color }: Paint, turned: boolean): Texture {
  const texture = new Uint8ClampedArray(16 * 16 * 4)
  for (let pixel = 0; pixel < 256; pixel++) {
    const [x, y] = [pixel & 15, pixel >> 4]
    const texel: Texel = turned ? PATTERNS[pattern](y, x) : PATTERNS[pattern](x, y)
    const rgb = toRgb(texel.accent ? accent : color).map((channel) => lift(channel * texel.shade))
    texture.set([...rgb, 255 * (texel.alpha ?? 1)], pixel * 4)
  }
  return texture
}

/** Brightens dark colours, whose patterns would drown in shadow. */
function lift(channel: number): number {
  return 255 * (channel / 255) ** 0.85
}

/** Holes stay where they are, and lend no colour. */
function blurred(texture: Texture, blur: number): Texture {
  if (blur === 1) return texture
  const squares: number[][] = Array.from({ length: 256 }, () => [])
  for (let pixel = 0; pixel < 256; pixel++) {
    const square = Math.floor((pixel >> 4) / blur) * 16 + Math.floor((pixel & 15) / blur)
    if (texture[pixel * 4 + 3]) squares[square]!.push(pixel * 4)
  }
  for (const pixels of squares) {
    for (let channel = 0; channel < 4; channel++) {
      const sum = pixels.reduce((total, at) => total + texture[at + channel]!, 0)
      for (const at of pixels) texture[at + channel] = sum / pixels.length
    }
  }
  return texture
}
