import { translator } from '@agentdir/kit'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

// Koishi's i18n gives only the bot's languages, and the page may be in another.
const translate = translator(enUS, zhCN, 'errors')

/** Like core's refusals, it reaches the page in the page's language. */
export class Refusal extends Error {
  constructor(
    private readonly code:
      | 'bad-argument'
      | 'no-agent'
      | 'no-run'
      | 'no-transfer'
      | 'no-backup'
      | 'backup-running'
      | 'backup-expired'
      | `setup-${string}`,
    private readonly params: Record<string, string | number> = {},
  ) {
    super(code)
  }

  localize(locale: string): string {
    return translate(locale, this.code, this.params)
  }
}
