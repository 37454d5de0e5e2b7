import { Refusal } from '../shared/refusal'
import { shown } from '../shared/shown'
import { type Face, matchFaces } from './atlas'
import { problem } from './problem'
import type { Skin } from './skin'

const MAX_FACE_NAMES = 72

export type Fields = Record<string, unknown>

/** A misspelt field would otherwise paint something else than was meant. */
export function fieldsOf(value: unknown, known: string[]): Fields {
  const expected = `an object with ${known.join(', ')}`
  if (typeof value !== 'object' || !value || Array.isArray(value)) {
    throw new Refusal(`expected ${expected}, not ${shown(value)}`)
  }
  const unknown = Object.keys(value).find((key) => !known.includes(key))
  if (unknown !== undefined) throw new Refusal(`${shown(unknown)} is unknown; give ${expected}`)
  return value as Fields
}

export function listOf(name: string, value: unknown, most: number): unknown[] {
  if (Array.isArray(value) && value.length > 0 && value.length <= most) return value
  throw new Refusal(`${name} must be a list of 1 to ${most} items`)
}

/** A `NaN` arrives as `null`, so only an absent number may take a default. */
export function wholeNumber(name: string, value: unknown, least = 0): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least) return value
  throw problem('number', { name, least, value: shown(value) })
}

/** The faces that a name, a pattern, or a list of them means. */
export function selectFaces({ arms }: Skin, value: unknown): Face[] {
  const patterns = Array.isArray(value) ? listOf('the faces', value, MAX_FACE_NAMES) : [value]
  const faces = patterns.flatMap((pattern) => {
    const found = typeof pattern === 'string' ? matchFaces(arms, pattern) : []
    if (found.length === 0) throw problem('face', { face: shown(pattern) })
    return found
  })
  return [...new Set(faces)]
}

export function textOf(name: string, value: unknown): string | undefined {
  if (value === undefined || typeof value === 'string') return value
  throw new Refusal(`${name} must be a text`)
}

export function revisionOf({ revision }: Fields): number {
  if (typeof revision === 'number' && Number.isInteger(revision) && revision >= 0) return revision
  throw new Refusal('give the revision that you read, which state() tells; it is 0 for a new skin')
}
