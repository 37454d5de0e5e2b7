import { Refusal } from '../shared/refusal'
import { shown } from '../shared/shown'
import type { Face } from './atlas'
import { problem } from './problem'
import { alphaOf, type Color, rowsOf, type Skin, TRANSPARENT } from './skin'

/** In rows of letters, these leave a pixel as it is, and clear it. */
export const KEEP = '.'
const CLEAR = '_'

const MAX_COLORS = 256
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'
const FIRST_ACCENTED_LETTER = 0xc0

export type Palette = Map<string, Color>

export function parseColor(value: unknown, palette?: Palette): Color {
  const text = typeof value === 'string' ? value : ''
  const known = text.toLowerCase() === 'transparent' ? TRANSPARENT : palette?.get(text)
  if (known !== undefined) return known

  const digits = /^[#＃]?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1]
  if (!digits) throw problem('color', { color: shown(value) })
  const full = digits.length === 3 ? digits.replace(/./g, '$&$&') : digits
  const color = parseInt(full.padEnd(8, 'f'), 16)
  return alphaOf(color) === 0 ? TRANSPARENT : color
}

function formatColor(color: Color): string {
  if (color === TRANSPARENT) return 'transparent'
  return `#${color.toString(16).padStart(8, '0').replace(/ff$/, '')}`
}

export function parsePalette(value: unknown = {}): Palette {
  if (typeof value !== 'object' || !value || Array.isArray(value)) {
    throw new Refusal('palette must be an object such as { "a": "#aa5500" }')
  }
  const entries = Object.entries(value)
  if (entries.length > MAX_COLORS) {
    throw new Refusal(`a palette has ${MAX_COLORS} colours at most`)
  }

  const palette: Palette = new Map([[CLEAR, TRANSPARENT]])
  for (const [letter, color] of entries) {
    if (letter.length !== 1 || letter === KEEP || letter === CLEAR) {
      throw new Refusal(`a palette key is one character other than . and _, not ${shown(letter)}`)
    }
    palette.set(letter, parseColor(color))
  }
  return palette
}

export interface Spelt {
  palette: Record<string, string>
  /** Rows of letters, or just the colour if the face has only one. */
  faces: Record<string, string[] | string>
}

export function spellFaces(skin: Skin, faces: Face[]): Spelt {
  const spelt: Spelt = { palette: {}, faces: {} }
  const letters = new Map<Color, string>()

  function letterOf(color: Color): string {
    const known = color === TRANSPARENT ? CLEAR : letters.get(color)
    if (known) return known
    const { size } = letters
    if (size === MAX_COLORS) {
      throw new Refusal(`these faces have over ${MAX_COLORS} colours; read fewer at a time`)
    }
    const letter =
      LETTERS[size] ?? String.fromCharCode(FIRST_ACCENTED_LETTER + size - LETTERS.length)
    letters.set(color, letter)
    spelt.palette[letter] = formatColor(color)
    return letter
  }

  for (const face of faces) {
    const rows = rowsOf(skin, face)
    const [first = TRANSPARENT, second] = new Set(rows.flat())
    spelt.faces[face.name] =
      second === undefined ? formatColor(first) : rows.map((row) => row.map(letterOf).join(''))
  }
  return spelt
}
