import { fill, isChinese, withoutControls } from '@agentdir/directory'

export type Params = Record<string, string | number>

/** Gives one of a feature's messages: in Chinese for any `zh` locale, in English for all others. */
export type Text = (locale: string, key: string, params?: Params) => string

type Messages = Record<string, unknown>

/**
 * Looks messages up in a `section` of `locales/*.yml`, such as `agentdir.limits`. Koishi's i18n
 * cannot give them, since the command line has no app.
 */
export function textFrom(enUS: Messages, zhCN: Messages, section: string): Text {
  const [english, chinese] = [enUS, zhCN].map((file) =>
    section.split('.').reduce((messages, name): Messages => Object(messages[name]), file),
  )
  return (locale, key, params = {}) => {
    const template = (isChinese(locale) ? chinese : english)?.[key]
    if (typeof template !== 'string') throw new Error(`no message "${key}" in ${locale}`)
    return withoutControls(fill(template, params))
  }
}

/** A refusal that the operator can act on. `code` tells which; `message` is in English. */
export class LocalizedError extends Error {
  constructor(
    private readonly text: Text,
    readonly code: string,
    readonly params: Params = {},
    /** What the message goes on to list, in a language. */
    private readonly details: (locale: string) => string[] = () => [],
  ) {
    super()
    this.message = this.localize('en-US')
  }

  /** In Chinese for any `zh` locale, and in English for all others. */
  localize(locale: string): string {
    return [this.text(locale, this.code, this.params), ...this.details(locale)].join('\n')
  }
}
