/** Gives a message: in Chinese for any `zh` locale, and in English for all others. */
export type Translate = (
  locale: string,
  key: string,
  params?: Readonly<Record<string, string | number>>,
) => string

type Messages = Readonly<Record<string, unknown>>

/**
 * Messages for code that runs without a Koishi app, and so without its i18n. `section` leads to
 * them in a nested catalogue, as `agentdir.limits` does.
 */
export function translator(enUS: Messages, zhCN: Messages, section?: string): Translate {
  const path = section?.split('.') ?? []
  const [english, chinese] = [enUS, zhCN].map((catalogue) =>
    path.reduce((messages, name): Messages => Object(messages[name]), catalogue),
  )
  return (locale, key, params = {}) => {
    const template = (isChinese(locale) ? chinese : english)?.[key]
    if (typeof template !== 'string') throw new Error(`no message "${key}" in ${locale}`)
    return fill(template, params)
  }
}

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
