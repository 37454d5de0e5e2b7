import { isRecord } from '@agentdir/kit'
import { CORE_SCHEMA, load, type State } from 'js-yaml'

/** Keys and indexes, from the top of a document. */
export type Path = (string | number)[]

export interface Located {
  value: unknown
  /** The line of what a path leads to, or of the nearest thing around it that has one. */
  lineOf(path: Path): number
}

interface Node {
  value: unknown
  line: number
}

/** Reads YAML, and remembers the line of every key. Dates stay text. */
export function loadLocated(source: string): Located {
  const keyLines = new Map<unknown, Map<string, number>>()
  const open: Node[][] = []

  function listener(event: 'open' | 'close', { result, line }: State): void {
    if (event === 'open') return void open.push([])
    const children = open.pop() ?? []
    open.at(-1)?.push({ value: result, line: line + 1 })
    // The parser may close one mapping twice, and only the first time has its keys.
    if (!isRecord(result) || keyLines.has(result)) return
    const keys = children.filter((_, index) => index % 2 === 0)
    keyLines.set(result, new Map(keys.map((key) => [String(key.value), key.line])))
  }
  const value = load(source, { schema: CORE_SCHEMA, listener })

  function lineOf(path: Path): number {
    let line = 1
    let node = value
    for (const key of path) {
      const child: unknown = Object(node)[key]
      const [firstOfChild] = keyLines.get(child)?.values() ?? []
      line = keyLines.get(node)?.get(String(key)) ?? firstOfChild ?? line
      node = child
    }
    return line
  }
  return { value, lineOf }
}
