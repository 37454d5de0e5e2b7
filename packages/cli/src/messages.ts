import { isChinese, translator } from '@agentdir/kit'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

// Intl follows LC_ALL, LC_MESSAGES and LANG, and on Windows the regional settings. Any of its classes
// tells the language, but DateTimeFormat loads 7 MiB of calendars and zones to do so.
const inChinese = isChinese(new Intl.PluralRules().resolvedOptions().locale)

/** The language of the person at the terminal. */
export const locale = inChinese ? 'zh-CN' : 'en-US'

/** Koishi's `i18n.locales`, with that language first. */
export const preferredLocales = inChinese ? ['zh-CN', 'en-US'] : ['en-US', 'zh-CN']

export type MessageKey = `${string}.${string}`
export type MessageParams = Record<string, string | number>

/** The message `section.name`, with each `{param}` filled in. */
export function text(key: MessageKey, params: MessageParams = {}): string {
  return textIn(locale, key, params)
}

export function textIn(language: string, key: MessageKey, params: MessageParams = {}): string {
  const [section = '', name = ''] = key.split('.')
  return translator(enUS, zhCN, section)(language, name, params)
}
