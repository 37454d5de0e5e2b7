import { translator } from '@agentdir/kit'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

/** Gives a text of the test runner. Tests are read before there is a Koishi to translate. */
export type Texts = (key: string, params?: Record<string, string | number>) => string

const translate = translator(enUS, zhCN, 'testing')

export function textsIn(locale: string): Texts {
  return (key, params) => translate(locale, key, params)
}
