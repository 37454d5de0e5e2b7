// Reading JSON Schemas. Those that MCP servers publish may be malformed or refer to themselves.
import type { SchemaObject } from 'ajv'
import { listOf } from '../util/values'

export const MAX_DEPTH = 8
export const MAX_NODES = 1000
/** Providers differ on these keywords, and types cannot say them, so the model gets words. */
const HINTS = ['default', 'format', 'minimum', 'maximum', 'maxLength', 'minItems', 'maxItems']

/** The only values that a schema allows, or none if it does not list them. */
export function valuesOf(schema: SchemaObject): unknown[] {
  return 'const' in schema ? [schema.const] : listOf(schema.enum)
}

/** Only references within the schema itself. */
export function resolve(root: SchemaObject, reference: unknown): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#')) return undefined
  let node: unknown = root
  for (const step of reference.split('/').slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~')
    node = typeof node === 'object' && node !== null ? Reflect.get(node, key) : undefined
  }
  return node
}

export function merge(first: SchemaObject, second: SchemaObject): SchemaObject {
  const merged = { ...first, ...second }
  if (merged.properties) merged.properties = { ...first.properties, ...second.properties }
  return { ...merged, required: [...listOf(first.required), ...listOf(second.required)] }
}

export function describe(schema: SchemaObject, values: unknown[] = []): string {
  const hints = HINTS.filter((key) => key in schema).map(
    (key) => `(${key}: ${JSON.stringify(schema[key])})`,
  )
  if (values.length > 0) hints.push(`(one of ${JSON.stringify(values)})`)
  return [typeof schema.description === 'string' ? schema.description : '', ...hints]
    .join(' ')
    .trim()
}
