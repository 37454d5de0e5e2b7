import coreEnUS from '../locales/en-US.yml'
import coreZhCN from '../locales/zh-CN.yml'
import { LocalizedError, type Params, textFrom } from '../util/localized'
import { isRecord } from '../util/values'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

const requestsIn = ({ agentdir }: typeof coreEnUS) =>
  isRecord(agentdir?.request) ? agentdir.request : undefined

const ownText = textFrom(enUS.sharing, zhCN.sharing)
const requestText = textFrom(requestsIn(coreEnUS), requestsIn(coreZhCN))

/** A message of this folder, or one of core's `request.<kind>`. */
export function text(locale: string, key: string, params?: Params): string {
  const kind = /^request\.(.+)/.exec(key)?.[1]
  return kind ? requestText(locale, kind, params) : ownText(locale, key, params)
}

/** Why an install or export was refused. Nothing has been changed. The message is in English. */
export class SharingError extends LocalizedError {
  constructor(code: string, params?: Params, details?: (locale: string) => string[]) {
    super(text, code, params, details)
  }
}
