// What people write as a chat message is often something else to YAML.
import { CORE_SCHEMA, load } from 'js-yaml'

/** A value that needs quotes to be read as it is written. */
export interface Unquoted {
  line: number
  written: string
  /** What YAML makes of it. Absent if it cannot read it at all. */
  read?: string
}

const TEXT_KEYS = 'say|quote|answer|from|name|id|title|summary|replies|returns|fails|sticker'
/** A text's key or a list's dash, and the rest of the line. */
const IN_BLOCK = new RegExp(`^\\s*(?:(?:- +)*(?:${TEXT_KEYS}): +|- +(?![\\w-]+:(?: |$)))(\\S.*)`)
/** The same inside braces or brackets, where a comma ends it. */
const IN_FLOW = new RegExp(
  `[{,] *(?:${TEXT_KEYS}): +([^\\s'"[{][^,}]*)|[[,] *([@\`%][^,\\]]*)`,
  'g',
)
const IN_QUOTES = /'[^']*'|"[^"]*"/g
/** People put a space after the `#` of a comment, and none in `#general` or `#1`. */
const COMMENT = /(?:^|\s)#(?:\s|$)/

export function findUnquoted(source: string): Unquoted[] {
  return source.split(/\r\n?|\n/).flatMap((text, index) => {
    if (text.trimStart().startsWith('#')) return []
    const inFlow = [...text.replace(IN_QUOTES, "''").matchAll(IN_FLOW)].map(
      ([, value, item]) => value ?? item ?? '',
    )
    const rest = IN_BLOCK.exec(text)?.[1]
    const isPlain = rest !== undefined && !(/^[[{]/.test(rest) && inFlow.length > 0)
    return (isPlain ? [rest] : inFlow).flatMap((value) => {
      const written = (value.split(COMMENT)[0] ?? '').trim()
      const misread = written && !isStructure(written, source) && misreading(written)
      return misread ? { line: index + 1, written, ...misread } : []
    })
  })
}

export function quoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`
}

/** Whether it is meant as YAML: the start of a longer value, or an anchor that is used. */
function isStructure(written: string, source: string): boolean {
  const anchor = /^[&*](\S+)/.exec(written)?.[1]
  if (anchor) return source.includes(`&${anchor}`) && source.includes(`*${anchor}`)
  return /^([|>][-+\d]*|[[{])$/.test(written)
}

function misreading(written: string): Pick<Unquoted, 'read'> | undefined {
  try {
    const { value } = load(`value: ${written}`, { schema: CORE_SCHEMA }) as { value: unknown }
    // `{name}` is a mapping with no value.
    const isMeant = /^['"[]|^\{.*:/.test(written) || (value !== null && String(value) === written)
    return isMeant ? undefined : { read: JSON.stringify(value) }
  } catch {
    return {}
  }
}
