// Sets text with Pango, which comes inside sharp. It breaks lines in every script, and takes each
// character from whichever of the machine's fonts has it.

import sharp from 'sharp'

/** Simplified Chinese fonts are named, or Han characters could come in their Japanese shapes. */
const SANS =
  'Noto Sans CJK SC,Source Han Sans SC,Microsoft YaHei,PingFang SC,WenQuanYi Micro Hei,sans-serif'
export const MONO = `DejaVu Sans Mono,Consolas,Menlo,Liberation Mono,${SANS}`
const PANGO_UNITS = 1024
/** sharp crops a text to its ink. An unseen speck above and below keeps the lines where they are. */
const SPECK = `<span size="${PANGO_UNITS}" alpha="1">|`

export interface Style {
  size: number
  lineHeight: number
  color: string
}

/** Pixels of four bytes each. */
export interface Bitmap {
  data: Buffer
  width: number
  height: number
}

// Nothing is drawn twice, so a cache would only hold memory.
sharp.cache(false)

export function escape(text: string): string {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
}

/** Pango's markup as pixels, in lines no longer than `width`. */
export async function typeset(markup: string, style: Style, width?: number): Promise<Bitmap> {
  const { size, lineHeight, color } = style
  const look = `foreground="${color}" line_height="${lineHeight * PANGO_UNITS}" insert_hyphens="false"`
  const text = `${SPECK}\n</span><span ${look}>${markup}\n</span>${SPECK}</span>`
  const { data, info } = await sharp({
    text: { text, font: `${SANS} ${size}`, width, wrap: 'word-char', dpi: 72, rgba: true },
  })
    .raw()
    .toBuffer({ resolveWithObject: true })
  return { data, width: info.width, height: info.height }
}
