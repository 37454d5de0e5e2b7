import { isRecord } from '@agentdir/kit'

/** For what may be written as one value or as a list. */
export function listOf<T>(value: T | T[] | undefined): T[] {
  if (value === undefined) return []
  return Array.isArray(value) ? value : [value]
}

/** A copy of JSON, with each of its keys and plain values as `change` gives it. */
export function mapLeaves<Value>(value: Value, change: (leaf: unknown) => unknown): Value {
  const visit = (item: unknown): unknown => mapLeaves(item, change)
  if (Array.isArray(value)) return value.map(visit) as Value
  if (!isRecord(value)) return change(value) as Value
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [change(key), visit(it)]))
}

/** What a text means as JSON, or the text itself if it is not JSON. */
export function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}
