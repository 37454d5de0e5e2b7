import sharp, { type OverlayOptions } from 'sharp'
import type { Bitmap } from './type'

/** With the body's type, a line has 24 Chinese characters, about as a phone's own text has. */
const PAGE_WIDTH = 900
const MARGIN = 42
/** Chat apps shrink a higher picture until it is blurred. */
const PAGE_HEIGHT = 4000
export const TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN

/** Text, or a rectangle of one colour. */
export type Layer = { left: number; top: number } & (
  Bitmap | { color: string; width: number; height: number }
)

/** A strip of the picture. A page ends only between two. */
export interface Row {
  height: number
  layers: Layer[]
  /** A heading is of no use at the foot of a page. */
  staysWithNext?: boolean
}

export function gap(height: number): Row {
  return { height, layers: [], staysWithNext: true }
}

export function rowOf(text: Bitmap): Row {
  return { height: text.height, layers: [{ ...text, left: 0, top: 0 }] }
}

export function indent(rows: Row[], by: number): Row[] {
  return rows.map((row) => ({
    ...row,
    layers: row.layers.map((layer) => ({ ...layer, left: layer.left + by })),
  }))
}

/** Puts a colour behind the rows, from their left edge. */
export function shade(rows: Row[], color: string, width: number): Row[] {
  return rows.map((row) => ({
    ...row,
    layers: [{ color, left: 0, top: 0, width, height: row.height }, ...row.layers],
  }))
}

/** Puts a bullet or a number beside the first of the rows. */
export function beside(marker: Bitmap, [first = gap(marker.height), ...rest]: Row[]): Row[] {
  return [{ ...first, layers: [...first.layers, ...rowOf(marker).layers] }, ...rest]
}

export function rule(color: string, width: number): Row[] {
  return shade([gap(2)], color, width)
}

function heightOf(rows: Row[]): number {
  return rows.reduce((sum, { height }) => sum + height, 0)
}

/** Pages of about the same height, so that the last is no scrap. */
export function paginate(rows: Row[]): Row[][] {
  const total = heightOf(rows)
  const share = total / Math.ceil(total / PAGE_HEIGHT)
  const pages: Row[][] = [[]]
  let filled = 0
  for (const [index, row] of rows.entries()) {
    const mayBreak = rows[index - 1]?.staysWithNext !== true && total - filled > 4 * MARGIN
    if (mayBreak && filled >= share * pages.length) pages.push([])
    pages.at(-1)?.push(row)
    filled += row.height
  }
  return pages
}

function overlayOf(layer: Layer, rowTop: number): OverlayOptions {
  const size = { width: layer.width, height: layer.height, channels: 4 } as const
  const place = { left: MARGIN + layer.left, top: rowTop + layer.top }
  return 'data' in layer
    ? { ...place, input: layer.data, raw: size }
    : { ...place, input: { create: { ...size, background: layer.color } } }
}

export function paint(rows: Row[]): Promise<Buffer> {
  let bottom = MARGIN
  const overlays = rows.flatMap(({ layers, height }) => {
    const top = bottom
    bottom += height
    return layers.map((layer) => overlayOf(layer, top))
  })
  const size = { width: PAGE_WIDTH, height: bottom + MARGIN }
  return sharp({ create: { ...size, channels: 3, background: 'white' } })
    .composite(overlays)
    .removeAlpha()
    .png()
    .toBuffer()
}
