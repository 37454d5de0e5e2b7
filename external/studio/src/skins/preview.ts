import { PNG } from 'pngjs'
import { type Quad, quadsOf } from './figure'
import { alphaOf, type Color, rowsOf, type Skin, TRANSPARENT } from './skin'

export const WIDTH = 720
export const HEIGHT = 600
/** Picture pixels to one of the skin. */
const SCALE = 15
const GROUND = 540
const TILT = 11
/** Each figure is drawn this many times finer, which smooths its edges. */
const SAMPLES = 2
const VIEWS = [
  { turn: 24, left: 20 },
  { turn: 204, left: 340 },
]
const VIEW_WIDTH = 360
const SPRITE_WIDTH = VIEW_WIDTH * SAMPLES
const SPRITE_HEIGHT = HEIGHT * SAMPLES

const SKY_TOP = [126, 174, 226]
const SKY_BOTTOM = [232, 240, 246]
const LIGHT = [0.3, 0.62, 0.72] as const

/** One figure, as RGBA whose colours are already multiplied by their alpha. */
interface Sprite {
  pixels: Uint8ClampedArray
  depths: Float32Array
}

function brightnessOf({ outward: [x, y, z] }: Quad): number {
  // Gaps in the outer layer show its far side from within.
  if (z < 0) return 0.55
  return Math.min(1.04, 0.7 + 0.38 * Math.max(0, x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]))
}

function blend(pixels: Uint8ClampedArray, at: number, color: Color, brightness: number): void {
  const alpha = alphaOf(color) / 255
  for (let channel = 0; channel < 4; channel++) {
    const value = channel === 3 ? 255 : ((color >>> (24 - channel * 8)) & 0xff) * brightness
    pixels[at + channel] = value * alpha + (pixels[at + channel] ?? 0) * (1 - alpha)
  }
}

function drawQuad({ pixels, depths }: Sprite, skin: Skin, quad: Quad): void {
  const { face, corner, across, down } = quad
  const rows = rowsOf(skin, face)
  if (rows.flat().every((color) => color === TRANSPARENT)) return

  const scale = SCALE * SAMPLES
  const originX = SPRITE_WIDTH / 2 + corner[0] * scale
  const originY = GROUND * SAMPLES - corner[1] * scale
  const [acrossX, acrossY] = [across[0] * scale, -across[1] * scale]
  const [downX, downY] = [down[0] * scale, -down[1] * scale]
  const area = acrossX * downY - acrossY * downX
  const brightness = brightnessOf(quad)

  const left = Math.max(0, Math.floor(originX + Math.min(0, acrossX) + Math.min(0, downX)))
  const right = Math.min(SPRITE_WIDTH, originX + Math.max(0, acrossX) + Math.max(0, downX))
  const top = Math.max(0, Math.floor(originY + Math.min(0, acrossY) + Math.min(0, downY)))
  const bottom = Math.min(SPRITE_HEIGHT, originY + Math.max(0, acrossY) + Math.max(0, downY))

  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      // How far along each edge of the face this point lies, from 0 to 1.
      const u = ((x - originX) * downY - (y - originY) * downX) / area
      const v = ((y - originY) * acrossX - (x - originX) * acrossY) / area
      if (!(u >= 0 && u < 1 && v >= 0 && v < 1)) continue

      const index = y * SPRITE_WIDTH + x
      const depth = corner[2] + u * across[2] + v * down[2]
      if (depth < (depths[index] ?? 0)) continue
      const color = rows[Math.floor(v * face.height)]?.[Math.floor(u * face.width)]
      if (!color) continue
      if (alphaOf(color) === 0xff) depths[index] = depth
      blend(pixels, index * 4, color, brightness)
    }
  }
}

function drawFigure(skin: Skin, turn: number): Sprite {
  const quads = quadsOf(skin.arms, { turn, tilt: TILT })
  const depthOf = ({ corner, across, down }: Quad): number => corner[2] + (across[2] + down[2]) / 2
  const base = quads.filter(({ face, outward }) => face.layer === 'base' && outward[2] > 0)
  // The outer layer can be translucent, so it goes on last, from far to near.
  const outer = quads.filter(({ face }) => face.layer === 'outer')
  outer.sort((a, b) => depthOf(a) - depthOf(b))

  const size = SPRITE_WIDTH * SPRITE_HEIGHT
  const sprite = {
    pixels: new Uint8ClampedArray(size * 4),
    depths: new Float32Array(size).fill(-Infinity),
  }
  for (const quad of [...base, ...outer]) drawQuad(sprite, skin, quad)
  return sprite
}

/** A sky, with a soft shadow where each figure stands. */
function drawBackdrop({ data }: PNG): void {
  for (let y = 0; y < HEIGHT; y++) {
    const share = y / HEIGHT
    const sky = SKY_TOP.map(
      (top, channel) => top * (1 - share) + (SKY_BOTTOM[channel] ?? 0) * share,
    )
    for (let x = 0; x < WIDTH; x++) {
      let light = 1
      for (const { left } of VIEWS) {
        const distance = ((x - left - VIEW_WIDTH / 2) / 140) ** 2 + ((y - GROUND) / 38) ** 2
        if (distance < 1) light -= 0.42 * (1 - distance) ** 2
      }
      const at = (y * WIDTH + x) * 4
      for (let channel = 0; channel < 3; channel++) data[at + channel] = (sky[channel] ?? 0) * light
      data[at + 3] = 0xff
    }
  }
}

function averageAt({ pixels }: Sprite, x: number, y: number, channel: number): number {
  let sum = 0
  for (let row = y * SAMPLES; row < (y + 1) * SAMPLES; row++) {
    for (let column = x * SAMPLES; column < (x + 1) * SAMPLES; column++) {
      sum += pixels[(row * SPRITE_WIDTH + column) * 4 + channel] ?? 0
    }
  }
  return sum / SAMPLES ** 2
}

function place({ data }: PNG, sprite: Sprite, left: number): void {
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < VIEW_WIDTH; x++) {
      const behind = 1 - averageAt(sprite, x, y, 3) / 255
      if (behind === 1) continue
      const at = (y * WIDTH + left + x) * 4
      for (let channel = 0; channel < 3; channel++) {
        const value = averageAt(sprite, x, y, channel) + (data[at + channel] ?? 0) * behind
        data[at + channel] = Math.min(255, value)
      }
    }
  }
}

/** The figure from its front right and from its back left. */
export function paintPreview(skin: Skin): PNG {
  const png = new PNG({ width: WIDTH, height: HEIGHT })
  drawBackdrop(png)
  for (const { turn, left } of VIEWS) place(png, drawFigure(skin, turn), left)
  return png
}

export function writePicture(png: PNG): Buffer {
  return PNG.sync.write(png, { filterType: 2, deflateStrategy: 0, deflateLevel: 4 })
}

export const drawPreview = (skin: Skin): Buffer => writePicture(paintPreview(skin))
