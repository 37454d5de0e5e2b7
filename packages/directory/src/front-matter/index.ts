import { ProblemError } from '../diagnostics'
import { formatSize, LIMITS } from '../limits'
import { findFrontMatter } from './fences'
import { type Field, readFields, type Repair } from './fields'

export interface Markdown {
  /** Empty when the file has no front matter. */
  readonly fields: ReadonlyMap<string, Field>
  readonly body: string
  /** Where the file was read as its author meant rather than as it is written. */
  readonly repairs: readonly Repair[]
}

/**
 * Splits Markdown into front matter and body. Throws a ProblemError when that cannot be done.
 * `telling` names the fields by which it is found in spite of wrong fences; by default, a skill's.
 */
export function parseMarkdown(text: string, telling?: string[]): Markdown {
  const lines = text.split('\n')
  const extent = findFrontMatter(lines, telling)
  if (!extent) return { fields: new Map(), body: text.trim(), repairs: [] }

  const { start, end, body } = extent
  const header = lines.slice(start, end)
  const { frontMatterLines, frontMatterBytes } = LIMITS
  if (header.length > frontMatterLines || Buffer.byteLength(header.join('')) > frontMatterBytes) {
    const params = { lines: frontMatterLines, size: formatSize(frontMatterBytes) }
    throw new ProblemError({ code: 'front-matter.too-large', params }, start + 1)
  }

  const { fields, repairs } = readFields(header, start + 1)
  if (fields.size === 0 && header.some((line) => /^\s*[^\s#]/.test(line))) {
    throw new ProblemError({ code: 'front-matter.unreadable' }, start + 1)
  }
  return { fields, body, repairs: [...extent.repairs, ...repairs] }
}

/** A field's text, trimmed; undefined when it is absent, blank or not text. */
export function textField({ fields }: Markdown, key: string): string | undefined {
  const value = fields.get(key)?.value
  return (typeof value === 'string' && value.trim()) || undefined
}
