/** What a pattern has found in a text: the whole match, then what each pair of brackets caught. */
export type Found = [match: string, ...groups: string[]]

/** An author's pattern, ready to run. */
export interface Pattern {
  /** How many steps a character of the text can cost. */
  size: number
  find(text: string): Found | undefined
}

/** Compiles an author's pattern for RE2, whose time is linear in the text. It loads at first use. */
export async function compilePattern(pattern: string): Promise<Pattern> {
  const { RE2JS } = await import('re2js')
  // JavaScript's own spellings, such as `\u4e00`, are what authors copy from elsewhere.
  const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern), RE2JS.CASE_INSENSITIVE)
  return {
    size: compiled.programSize(),
    find(text) {
      const matcher = compiled.matcher(text)
      if (!matcher.find()) return undefined
      const group = (at: number): string => matcher.group(at) ?? ''
      return [group(0), ...Array.from({ length: matcher.groupCount() }, (_, at) => group(at + 1))]
    },
  }
}
