import { fill, isChinese } from '@agentdir/directory'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

/** Gives a text of the test runner. Tests are read before there is a Koishi to translate. */
export type Texts = (key: string, params?: Record<string, string | number>) => string

export function textsIn(locale: string): Texts {
  const { testing } = isChinese(locale) ? zhCN : enUS
  return (key, params = {}) => fill(String(testing?.[key]), params)
}
