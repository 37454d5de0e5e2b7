import { isRecord } from '@agentdir/kit'
import type { SchemaObject } from 'ajv'
import { MAX_NODES, resolve, valuesOf } from '../../kernel/gate/json-schema'
import { listOf } from '../../kernel/util/values'

/**
 * Models write `null` for an argument that they mean to leave out, and servers refuse it. This
 * leaves it out, at any depth. A `null` that the schema may allow stays, since it can mean "clear".
 */
export function withoutStrayNulls<Input>(input: Input, root: SchemaObject): Input {
  function clean(value: unknown, schemas: unknown[]): unknown {
    if (typeof value !== 'object' || value === null) return value
    const parts = partsOf(root, schemas)
    if (Array.isArray(value)) {
      return value.map((item, index) =>
        clean(
          item,
          parts.map((part) => itemOf(part, index)),
        ),
      )
    }
    const fields = Object.entries(value).flatMap(([name, field]) => {
      const owners = parts.filter((part) => fieldOf(part, name) !== undefined)
      const declared = owners.map((part) => fieldOf(part, name))
      const isOptional = owners.some((part) => !listOf(part.required).includes(name))
      const isStray = field === null && isOptional && !declared.some((it) => allowsNull(root, it))
      return isStray ? [] : [[name, clean(field, declared)]]
    })
    return Object.fromEntries(fields)
  }
  return clean(input, [root]) as Input
}

/** These schemas, with all that they refer to, are made of, or give as alternatives. */
function partsOf(root: SchemaObject, schemas: unknown[]): SchemaObject[] {
  const parts = new Set<SchemaObject>(schemas.filter(isRecord))
  for (const { $ref, allOf, anyOf, oneOf } of parts) {
    const inner = [resolve(root, $ref), allOf, anyOf, oneOf].flat()
    for (const part of inner.filter(isRecord)) parts.add(part)
  }
  return [...parts]
}

function fieldOf(schema: SchemaObject, name: string): unknown {
  const { properties, patternProperties, additionalProperties } = schema
  if (isRecord(properties) && Object.hasOwn(properties, name)) return properties[name]
  // A server's patterns are not run here, as they could stall the bot.
  return patternProperties ? undefined : additionalProperties
}

function itemOf({ prefixItems, items }: SchemaObject, index: number): unknown {
  return Array.isArray(items) ? items[index] : (prefixItems?.[index] ?? items)
}

function allowsNull(root: SchemaObject, field: unknown): boolean {
  let nodes = 0
  function allows(value: unknown): boolean {
    if (!isRecord(value) || ++nodes > MAX_NODES) return value !== false
    const { nullable, type, $ref, allOf, anyOf, oneOf } = value
    if (nullable === true) return true
    const values = valuesOf(value)
    const alternatives = listOf(anyOf ?? oneOf)
    return (
      (type === undefined || listOf(type).includes('null')) &&
      (values.length === 0 || values.includes(null)) &&
      [resolve(root, $ref), ...listOf(allOf)].every(allows) &&
      (alternatives.length === 0 || alternatives.some(allows))
    )
  }
  return allows(field)
}
