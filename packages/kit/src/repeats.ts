/** A copy that is this long counts as the message, though it is only its start. */
const MIN_EXCERPT_LENGTH = 200
const TEXT_FIELD = /"text":("(?:[^"\\\n]|\\.)*")/g

/**
 * Puts a dash for each field `text` that repeats one of `texts`, as a plugin's list of requests does, also
 * in JSON inside a string. Gives the value itself if it has none.
 */
export function withoutRepeats<Value>(value: Value, texts: string[]): Value {
  if (texts.length === 0) return value
  const repeats = (copy: string, write = (text: string): string => text): boolean =>
    texts
      .map(write)
      .some((text) => text === copy || (copy.length >= MIN_EXCERPT_LENGTH && text.startsWith(copy)))
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1)

  const json = JSON.stringify(value, (key, item: unknown) => {
    if (typeof item !== 'string') return item
    if (key === 'text' && repeats(item)) return '-'
    return item.replace(TEXT_FIELD, (field, copy: string) =>
      repeats(copy.slice(1, -1), escaped) ? '"text":"-"' : field,
    )
  })
  return json === JSON.stringify(value) ? value : (JSON.parse(json) as Value)
}
