// Model providers refuse a text that holds half of a surrogate pair.

/** The first `length` characters at most, never ending in half of a pair. */
export function head(text: string, length: number): string {
  if (text.length <= length) return text
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '')
}

/** The same, with `…` in the place of what was cut off. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${head(text, length)}…` : text
}

/** A text with each run of white space, line breaks included, as one space. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** The last `length` characters at most, never starting with half of a pair. */
export function tail(text: string, length: number): string {
  if (text.length <= length) return text
  return text.slice(text.length - length).replace(/^[\uDC00-\uDFFF]/, '')
}

/**
 * Text from a Chinese input method, as its keys would have typed it in English. Unlike NFKC this
 * keeps the length, so a place in the result is the same place in `text`.
 */
export function halfWidth(text: string): string {
  return text.replace(/[！-～\u3000]/g, (wide) => wide.normalize('NFKC')).replaceAll('。', '.')
}

/** The source of a pattern that matches just this text, in JavaScript and in the databases. */
export function escapePattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
}

export const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g

/** Every line of the content is marked, so nothing that a member writes can pass for a header. */
export function markLines(content: string): string {
  return `> ${content.replace(LINE_BREAK, '\n> ')}`
}
