import { isRecord } from '@agentdir/kit'
import type { SchemaObject } from 'ajv'
import {
  describe,
  MAX_DEPTH,
  MAX_NODES,
  merge,
  resolve,
  valuesOf,
} from '../../kernel/gate/json-schema'
import { listOf } from '../../kernel/util/values'
import type { RemoteTool } from './tool-list'

const UNKNOWN = 'unknown'
const SCALARS = ['string', 'number', 'integer', 'boolean', 'null']
const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u

/** Such as `({ a: number }): Promise<string>`. Code is not bound by what providers accept. */
export function signatureOf({ inputSchema, outputSchema }: RemoteTool): string {
  return `(${typeOf(inputSchema)}): Promise<${outputSchema ? typeOf(outputSchema) : 'string'}>`
}

/** A schema as a TypeScript type. What recurs, or is too deep or too large, is `unknown`. */
function typeOf(root: SchemaObject): string {
  let nodes = 0

  /** Follows a reference and merges `allOf`. `seen` gains the schemas that this has entered. */
  function expand(value: unknown, seen: Set<unknown>, depth = 0): SchemaObject {
    if (!isRecord(value) || seen.has(value) || depth > MAX_DEPTH || ++nodes > MAX_NODES) return {}
    seen.add(value)
    const { $ref, allOf, ...own } = value
    const parts = [resolve(root, $ref), ...listOf(allOf)]
    return [...parts.map((part) => expand(part, seen, depth + 1)), own].reduce(merge)
  }

  /** `shared` is what stands beside the alternatives, of which `value` is one. */
  function render(value: unknown, outer: Position, shared: SchemaObject = {}): Rendered {
    if (++nodes > MAX_NODES || outer.depth > MAX_DEPTH) return { types: [UNKNOWN], note: '' }
    const position = { seen: new Set(outer.seen), depth: outer.depth + 1 }
    const { anyOf, oneOf, ...schema } = merge(shared, expand(value, position.seen))
    const choices = listOf(anyOf ?? oneOf).map((choice) => render(choice, position, schema))
    const types =
      choices.length > 0 ? choices.flatMap(({ types }) => types) : plain(schema, position)
    return { types, note: describe(schema) || (choices.find(({ note }) => note)?.note ?? '') }
  }

  function plain(schema: SchemaObject, position: Position): string[] {
    const values = valuesOf(schema)
    if (values.length > 0) return values.map((value) => JSON.stringify(value))
    return listOf(schema.type ?? impliedType(schema)).map((type) => {
      if (type === 'object') return objectOf(schema, position)
      if (type === 'array') return arrayOf(schema, position)
      return SCALARS.find((name) => name === type) ?? UNKNOWN
    })
  }

  function arrayOf({ items, prefixItems }: SchemaObject, position: Position): string {
    const tuple = prefixItems ?? items
    if (!Array.isArray(tuple)) return `Array<${union(render(items, position))}>`
    return `[${tuple.map((item) => union(render(item, position))).join(', ')}]`
  }

  function objectOf(schema: SchemaObject, position: Position): string {
    const { properties, additionalProperties: others, patternProperties } = schema
    const fields = Object.entries(properties ?? {}).map(([name, field]) => {
      const key = IDENTIFIER.test(name) ? name : JSON.stringify(name)
      const mark = listOf(schema.required).includes(name) ? '' : '?'
      const rendered = render(field, position)
      return `${key}${mark}: ${union(rendered)}${rendered.note && ` /* ${rendered.note} */`}`
    })
    const rest = [...Object.values(patternProperties ?? {}), ...(others ? [others] : [])]
    const restType = union({ types: rest.flatMap((item) => render(item, position).types) })
    if (fields.length > 0) {
      if (restType !== UNKNOWN) fields.push(`[key: string]: ${restType}`)
      return `{ ${fields.join(', ')} }`
    }
    const isEmpty = rest.length === 0 && (properties || others === false)
    return isEmpty ? '{}' : `Record<string, ${restType}>`
  }

  return union(render(root, { seen: new Set(), depth: 0 }))
}

/** Where in the root a schema stands. */
interface Position {
  seen: Set<unknown>
  depth: number
}

interface Rendered {
  /** The members of a union. */
  types: string[]
  note: string
}

function union({ types }: Pick<Rendered, 'types'>): string {
  return [...new Set(types)].join(' | ') || UNKNOWN
}

function impliedType(schema: SchemaObject): string {
  if (schema.properties || schema.additionalProperties) return 'object'
  return schema.items || schema.prefixItems ? 'array' : UNKNOWN
}
