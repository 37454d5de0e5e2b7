import { interpolate } from 'koishi'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import type { Locale } from './protocol'

const MESSAGES = { 'en-US': enUS.errors, 'zh-CN': zhCN.errors }

/** Like core's refusals, it reaches the page in the page's language. */
export class Refusal extends Error {
  constructor(
    private readonly code: 'bad-argument' | 'no-agent' | 'no-run',
    private readonly params: Record<string, string | number> = {},
  ) {
    super(code)
  }

  localize(locale: Locale): string {
    return interpolate(String(MESSAGES[locale]?.[this.code]), this.params)
  }
}
