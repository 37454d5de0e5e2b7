import { isRecord } from '@agentdir/kit'

type Mapping = Readonly<Record<string, unknown>>

const CONTROL = /(?![\n\t])\p{Cc}/gu

/** Reads a mapping of unknown shape, and remembers what was not taken from it. */
export class Fields {
  private readonly values: Map<string, unknown>
  private readonly taken = new Set<string>()
  private readonly children: Fields[] = []

  constructor(
    mapping: Mapping,
    private readonly prefix = '',
  ) {
    this.values = new Map(Object.entries(mapping))
  }

  has(key: string): boolean {
    return this.values.has(key)
  }

  /** The value as it is, which counts as taken. */
  take(key: string): unknown {
    this.taken.add(key)
    return this.values.get(key)
  }

  /** For fields whose loss changes nothing, or is reported in other words. */
  ignore(...keys: string[]): void {
    for (const key of keys) this.taken.add(key)
  }

  /** Empty if absent. A list of texts counts as lines. */
  text(key: string): string {
    return this.texts(key).join('\n').trim()
  }

  /** One text counts as a list of one. */
  texts(key: string): string[] {
    const items = this.list(key)
    if (items.every(isText)) this.taken.add(key)
    return items.map((item) => (isText(item) ? tidy(String(item)) : ''))
  }

  /** Undefined if absent, or no number. */
  number(key: string): number | undefined {
    const text = this.text(key)
    if (text && Number.isFinite(Number(text))) return Number(text)
    if (text) this.taken.delete(key)
    return undefined
  }

  /** Without any fields if absent. */
  child(key: string): Fields {
    return this.mappings(key, 1)[0] ?? new Fields({})
  }

  /** One mapping counts as a list of one. */
  mappings(key: string, limit = Infinity): Fields[] {
    const items = this.list(key)
    const mappings = items.filter(isRecord).slice(0, limit)
    if (mappings.length === items.length) this.taken.add(key)
    return mappings.map((mapping) => {
      const child = new Fields(mapping, `${this.prefix}${key}.`)
      this.children.push(child)
      return child
    })
  }

  /** The paths of the fields that hold something and were not taken, or had the wrong type. */
  leftOver(): string[] {
    const own = [...this.values]
      .filter(([key, value]) => !this.taken.has(key) && !isBlank(value))
      .map(([key]) => this.prefix + key)
    return [...own, ...this.children.flatMap((child) => child.leftOver())]
  }

  private list(key: string): unknown[] {
    return [this.values.get(key) ?? []].flat()
  }
}

function isText(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'number'
}

function isBlank(value: unknown): boolean {
  if (value instanceof Date) return false
  return !value || (typeof value === 'object' && Object.keys(value).length === 0)
}

function tidy(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(CONTROL, '').trim()
}
