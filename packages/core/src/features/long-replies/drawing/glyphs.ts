// Pango draws a character that no font has as a box around its number, and sharp does not tell of
// that. So each character is set alone, and compared with some that no font has.

import { type Bitmap, escape, typeset } from './type'

const STYLE = { size: 24, lineHeight: 64, color: 'black' }
/** A box is wider for a longer number, and takes its size from another font for an emoji. */
const UNASSIGNED = ['\u0378', '\u{50000}', '\u{1FAFF}\uFE0F']
const VISIBLE = /[^\p{Z}\p{Cc}\p{M}\p{Default_Ignorable_Code_Point}]/gu
/** A bitmap can be 32,767 pixels high. */
const BATCH = 400
const MIN_INK = 32

/** The size of the ink in one line, if a closed frame bounds it. */
function frameIn({ data, width }: Bitmap, line: number): string | undefined {
  const ink: [number, number][] = []
  for (let y = line * STYLE.lineHeight; y < (line + 1) * STYLE.lineHeight; y++) {
    for (let x = 0; x < width; x++) {
      if ((data[(y * width + x) * 4 + 3] ?? 0) >= MIN_INK) ink.push([x, y])
    }
  }
  const [xs, ys] = [ink.map(([x]) => x), ink.map(([, y]) => y)]
  const [left, right] = [Math.min(...xs), Math.max(...xs)]
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)]
  const edge = ink.filter(([x, y]) => x === left || x === right || y === top || y === bottom)
  const [across, down] = [right - left, bottom - top]
  return edge.length === 2 * (across + down) ? `${across}x${down}` : undefined
}

async function framesOf(characters: string[]): Promise<(string | undefined)[]> {
  // The mark keeps a character that is written from the right at the left edge.
  const lines = characters.map((character) => `\u200E${escape(character)}`)
  const bitmap = await typeset(lines.join('\n'), STYLE)
  return characters.map((_, line) => frameIn(bitmap, line))
}

/** The characters of `text` that this machine has no font for. */
export async function missingGlyphs(text: string): Promise<string[]> {
  const boxes = new Set((await framesOf(UNASSIGNED)).filter(Boolean))
  const characters = [...new Set(text.match(VISIBLE))]
  const missing: string[] = []
  for (let start = 0; start < characters.length; start += BATCH) {
    const batch = characters.slice(start, start + BATCH)
    const frames = await framesOf(batch)
    missing.push(...batch.filter((_, index) => boxes.has(frames[index])))
  }
  return missing
}
