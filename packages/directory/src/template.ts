export function isChinese(locale: string): boolean {
  return locale.toLowerCase().startsWith('zh')
}

/** Puts values in the place of `{name}`. A name without a value stays as it is. */
export function fill(template: string, params: Readonly<Record<string, string | number>>): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(params[name] ?? whole))
}

/** For names that come from strangers, which must not break a line or drive the terminal. */
export function withoutControls(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ')
}
