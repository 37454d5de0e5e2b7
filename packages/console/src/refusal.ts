import type { Locale } from './call'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

const MESSAGES = { 'en-US': enUS.errors, 'zh-CN': zhCN.errors }

/** Like core's refusals, it reaches the page in the page's language. */
export class Refusal extends Error {
  constructor(private readonly code: 'no-agent' | 'no-run') {
    super(code)
  }

  localize(locale: Locale): string {
    return String(MESSAGES[locale]?.[this.code])
  }
}
