import { translator, withoutControls } from '@agentdir/kit'

export type Params = Record<string, string | number>

/** Gives one of a feature's messages: in Chinese for any `zh` locale, in English for all others. */
export type Text = (locale: string, key: string, params?: Params) => string

type Messages = Record<string, unknown>

/** The messages in a `section` of `locales/*.yml`, such as `agentdir.limits`, each on one line. */
export function textFrom(enUS: Messages, zhCN: Messages, section: string): Text {
  const translate = translator(enUS, zhCN, section)
  return (locale, key, params) => withoutControls(translate(locale, key, params))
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
