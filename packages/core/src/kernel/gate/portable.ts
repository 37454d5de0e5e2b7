// Tools as every model provider accepts them. One that is refused fails the whole request.
import { createHash } from 'node:crypto'
import { isRecord } from '@agentdir/kit'
import type { SchemaObject } from 'ajv'
import { listOf } from '../util/values'
import { describe, MAX_DEPTH, MAX_NODES, merge, resolve, valuesOf } from './json-schema'

const MAX_NAME_CHARS = 64
const HASH_CHARS = 8
/** Anthropic's rule. */
const PARAMETER_NAME = /^[\w.-]{1,64}$/
const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean']

/** A name that every provider accepts. The hash keeps altered names apart. */
export function portableName(name: string): string {
  const plain = name.replace(/[^\w-]/g, '_')
  if (plain === name && name.length <= MAX_NAME_CHARS) return name
  const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_CHARS)
  return `${plain.slice(0, MAX_NAME_CHARS - HASH_CHARS - 1)}_${hash}`
}

/** Parameters cannot be renamed, since the server must recognise them. */
export function isPortable({ type, properties = {} }: SchemaObject): boolean {
  return type === 'object' && Object.keys(properties).every((name) => PARAMETER_NAME.test(name))
}

/**
 * A schema in the subset that all providers share: one `type` a value, `items` on every array,
 * and no references or unions. Input is still checked against the original.
 */
export function portableSchema(root: SchemaObject): SchemaObject {
  let nodes = 0

  /** Follows a reference, merges `allOf`, and settles on one alternative. */
  function flatten(value: unknown, depth: number): SchemaObject {
    if (!isRecord(value)) return {}
    const { $ref, allOf, anyOf, oneOf, ...own } = value
    if (depth > MAX_DEPTH || ++nodes > MAX_NODES) return own
    const parts = [resolve(root, $ref), ...listOf(allOf)].map((part) => flatten(part, depth + 1))
    return [...parts, choose(listOf(anyOf ?? oneOf), depth + 1), own].reduce(merge)
  }

  /** The first alternative. If it lists its values, it gains those of the others of its type. */
  function choose(alternatives: unknown[], depth: number): SchemaObject {
    const choices = alternatives.filter((item) => isRecord(item) && item.type !== 'null')
    const first = flatten(choices[0], depth)
    if (valuesOf(first).length === 0) return first

    const type = typeNameOf(first)
    const others = choices.slice(1).map((choice) => flatten(choice, depth))
    const alike = [first, ...others.filter((other) => typeNameOf(other) === type)]
    if (alike.length === 1) return first
    // The first one's description is left out, since it is not about the rest.
    return (
      alike.find((choice) => valuesOf(choice).length === 0) ?? {
        type,
        enum: [...new Set(alike.flatMap(valuesOf))],
      }
    )
  }

  function convert(value: unknown, depth: number): SchemaObject {
    const schema = flatten(value, 0)
    const values = valuesOf(schema)
    const type = typeNameOf(schema)
    const result: SchemaObject = { type }
    const mayDescend = depth < MAX_DEPTH && nodes < MAX_NODES

    const words = values.filter((item) => typeof item === 'string' && item !== '')
    if (type === 'string' && words.length > 0) result.enum = [...new Set(words)]
    const description = describe(schema, result.enum ? [] : values)
    if (description) result.description = description

    if (type === 'array') {
      const item = listOf(schema.items ?? schema.prefixItems)[0]
      result.items = mayDescend ? convert(item, depth + 1) : { type: 'string' }
    }
    if (type === 'object') {
      const fields = mayDescend ? Object.entries(schema.properties ?? {}) : []
      const names = fields.map(([name]) => name)
      const required = names.filter((name) => listOf(schema.required).includes(name))
      const properties = fields.map(([name, field]) => [name, convert(field, depth + 1)])
      // OpenAI wants the keyword at the top. Further in, an empty list would read as "no fields".
      if (depth === 0 || fields.length > 0) result.properties = Object.fromEntries(properties)
      if (required.length > 0) result.required = required
    }
    return result
  }

  return convert(root, 0)
}

function typeNameOf(schema: SchemaObject): string {
  const implied = [schema.properties && 'object', schema.items && 'array']
  const ofValues = valuesOf(schema)
    .filter((value) => value !== null)
    .map((value) => typeof value)
  const candidates = [...listOf(schema.type), ...implied, ...ofValues]
  return candidates.find((type) => TYPES.includes(type)) ?? 'string'
}
