import type { Json, Request } from './service'

export interface Node {
  tool: string
  /** The keys that lead to it from the tool's schema. */
  path: string[]
  schema: Json
}

function* walk(tool: string, schema: Json, path: string[]): Generator<Node> {
  yield { tool, path, schema }
  for (const keyword of ['properties', '$defs', 'anyOf', 'oneOf', 'allOf']) {
    for (const [key, child] of Object.entries(schema[keyword] ?? {})) {
      yield* walk(tool, child, [...path, keyword, key])
    }
  }
  for (const keyword of ['items', 'additionalProperties']) {
    if (typeof schema[keyword] === 'object') yield* walk(tool, schema[keyword], [...path, keyword])
  }
}

/** The first thing that `check` says of any schema within a request's tools. */
export function schemaFault({ tools }: Request, check: (node: Node) => string | false) {
  return tools
    .flatMap(({ name, schema }) => [...walk(name, schema ?? { type: 'object' }, [])])
    .map(check)
    .find(Boolean)
}

export const hasType = (schema: Json, type: string) => [schema.type].flat().includes(type)
