import { fill, isChinese } from '@agentdir/directory'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

// Intl follows LC_ALL, LC_MESSAGES and LANG, and on Windows the regional settings.
const inChinese = isChinese(new Intl.DateTimeFormat().resolvedOptions().locale)

/** The language of the person at the terminal. */
export const locale = inChinese ? 'zh-CN' : 'en-US'

/** Koishi's `i18n.locales`, with that language first. */
export const preferredLocales = inChinese ? ['zh-CN', 'en-US'] : ['en-US', 'zh-CN']

const messages = inChinese ? zhCN : enUS

export type MessageKey = `${string}.${string}`
export type MessageParams = Record<string, string | number>

/** The message `section.name`, with each `{param}` filled in. */
export function text(key: MessageKey, params: MessageParams = {}): string {
  const [section = '', name = ''] = key.split('.')
  const template = messages[section]?.[name]
  if (typeof template !== 'string') throw new Error(`no message "${key}" in ${locale}`)
  return fill(template, params)
}
