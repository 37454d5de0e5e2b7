import { PNG } from 'pngjs'
import { HEIGHT, paintPreview, WIDTH, writePicture } from './preview'
import type { Skin } from './skin'

/** 1 to 6, in rows of five dots. */
const DIGITS = [
  '..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.',
  '.###. #...# ....# ..##. .#... #.... #####',
  '.###. #...# ....# ..##. ....# #...# .###.',
  '...#. ..##. .#.#. #..#. ##### ...#. ...#.',
  '##### #.... ####. ....# ....# #...# .###.',
  '..##. .#... #.... ####. #...# #...# .###.',
]
const DOT = 10
const BADGE = 11 * DOT
const GAP = 10
const INK = 0x1d2b3fff
const PAPER = 0xffffffff

function fill(png: PNG, left: number, top: number, side: number, color: number): void {
  for (let y = top; y < top + side; y++) {
    for (let x = left; x < left + side; x++) png.data.writeUInt32BE(color, (y * png.width + x) * 4)
  }
}

/** Between the two figures, and large enough to read in a chat's thumbnail. */
function drawNumber(tile: PNG, index: number): void {
  const left = (WIDTH - BADGE) / 2
  fill(tile, left, 0, BADGE, INK)
  for (const [y, row] of DIGITS[index]!.split(' ').entries()) {
    for (const [x, dot] of [...row].entries()) {
      if (dot === '#') fill(tile, left + (x + 3) * DOT, (y + 2) * DOT, DOT, PAPER)
    }
  }
}

/** The previews of up to six skins, numbered from 1. */
export function drawSheet(skins: Skin[]): Buffer {
  const rows = skins.length > 3 ? 2 : 1
  const columns = Math.ceil(skins.length / rows)
  const [across, down] = [WIDTH + GAP, HEIGHT + GAP]
  const sheet = new PNG({ width: columns * across - GAP, height: rows * down - GAP })
  sheet.data.fill(0xff)
  for (const [index, skin] of skins.entries()) {
    const tile = paintPreview(skin)
    drawNumber(tile, index)
    const [column, row] = [index % columns, Math.floor(index / columns)]
    tile.bitblt(sheet, 0, 0, WIDTH, HEIGHT, column * across, row * down)
  }
  return writePicture(sheet)
}
