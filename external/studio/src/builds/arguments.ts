import type { Box, Point } from '../blocks/grid'
import { type Angle, ANGLES } from '../render/angles'
import { shown } from '../shared/shown'
import { between } from './boxes'
import { BuildError, invalid } from './errors'
import { LIMITS } from './limits'
import type { Stop } from './types'

export type Fields = Record<string, unknown>

/** With `known`, a misspelt field is an error instead of a silent default. */
export function checkFields(value: unknown, what: string, known?: string[]): Fields {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw invalid(`${what} must be an object, not ${shown(value)}`)
  }
  const unknown = known && Object.keys(value).find((key) => !known.includes(key))
  if (unknown) throw invalid(`${what} has no field ${shown(unknown)}. It has: ${known.join(', ')}`)
  return value as Fields
}

export function checkText(value: unknown, what: string): string {
  if (typeof value === 'string') return value
  throw invalid(`${what} must be a string, not ${shown(value)}`)
}

export function optionalText(value: unknown, what: string): string | undefined {
  return value === undefined ? undefined : checkText(value, what)
}

export function checkNatural(value: unknown, what: string): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0) return value
  throw invalid(`${what} must be a whole number, 0 or more, not ${shown(value)}`)
}

export function checkPoint(value: unknown, what: string): Point {
  if (!Array.isArray(value) || value.length !== 3 || !value.every(Number.isInteger)) {
    throw invalid(`${what} must be [x, y, z] in whole numbers, not ${shown(value)}`)
  }
  const { coordinate } = LIMITS
  if (value.every((number) => Math.abs(number) <= coordinate)) return value as Point
  const message = `${shown(value)} is too far out. Stay within ±${coordinate}.`
  throw new BuildError('far', message, { coordinate })
}

export function checkBox({ from, to }: Fields): Box {
  return between(checkPoint(from, '"from"'), checkPoint(to, '"to"'))
}

export function optionalNatural(value: unknown, what: string): number | undefined {
  return value === undefined ? undefined : checkNatural(value, what)
}

export function checkShare(value: unknown, what: string): number {
  if (typeof value === 'number' && value >= 0 && value <= 1) return value
  throw invalid(`${what} must be a number from 0 to 1, not ${shown(value)}`)
}

export function checkStops(value: unknown): Stop[] {
  if (!Array.isArray(value) || value.length === 1 || value.length > LIMITS.stops) {
    throw invalid(
      `"stops" must list 2 to ${LIMITS.stops} of { at, lookAt?, cut? }, or be [] to remove the tour`,
    )
  }
  const stops = value.map((stop, index): Stop => {
    const what = `stop ${index + 1}`
    const { at, lookAt, cut = false } = checkFields(stop, what, ['at', 'lookAt', 'cut'])
    if (typeof cut !== 'boolean') throw invalid(`"cut" of ${what} must be true or false`)
    return {
      at: checkPoint(at, `"at" of ${what}`),
      lookAt: lookAt === undefined ? undefined : checkPoint(lookAt, `"lookAt" of ${what}`),
      cut: cut || undefined,
    }
  })
  const far = stops.findIndex(
    ({ at, cut }, index) =>
      index > 0 &&
      !cut &&
      Math.hypot(...at.map((to, axis) => to - stops[index - 1]!.at[axis]!)) > LIMITS.legBlocks,
  )
  if (far < 0) return stops
  throw invalid(
    `stop ${far + 1} is over ${LIMITS.legBlocks} blocks from the one before. Give it "cut": true.`,
  )
}

export function checkAngles(value: unknown): Angle[] {
  const isList = Array.isArray(value) && value.length > 0 && value.length <= LIMITS.angles
  if (isList && value.every((angle) => ANGLES.includes(angle))) return value as Angle[]
  const facts = { max: LIMITS.angles, angles: ANGLES.join(', ') }
  throw new BuildError('angle', `"angles" must list 1 to ${facts.max} of: ${facts.angles}`, facts)
}
