import { DEFAULT_RULES, FIELDS, type LoreRules, PATTERN_KEY } from '../lore/entry'

/** A regular expression that only lists words: `/cat|dog/i`, `/\b(cat|dog)\b/`. */
const WORD_LIST = /^(?:\\b)?(?:\((?:\?:)?([^\\^$.*+?()[\]{}]+)\)|([^\\^$.*+?()[\]{}]+))(?:\\b)?$/

/** The words that a key stands for. None for a regular expression that is more than words. */
export function wordsOfKey(key: string): string[] {
  const [, pattern] = PATTERN_KEY.exec(key) ?? []
  if (pattern === undefined) return [key]
  const [, grouped, bare] = WORD_LIST.exec(pattern) ?? []
  return (grouped ?? bare)?.split('|').filter(Boolean) ?? []
}

/** The front matter of an entry, without what is the default. JSON's values are YAML too. */
export function frontMatterOf(rules: LoreRules): string {
  const lines = (Object.keys(FIELDS) as (keyof LoreRules)[]).flatMap((rule) => {
    const value = JSON.stringify(rules[rule])
    const isNeeded = rule === 'keys' || value !== JSON.stringify(DEFAULT_RULES[rule])
    return isNeeded ? `${FIELDS[rule]}: ${value}\n` : []
  })
  return `---\n${lines.join('')}---\n\n`
}
