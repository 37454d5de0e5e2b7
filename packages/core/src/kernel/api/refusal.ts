import { LocalizedError, type Params, textFrom } from '../util/localized'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

const text = textFrom(enUS, zhCN, 'errors')

/** Why `ctx.agentdir` did not do something about bindings, grants or tasks. */
export function refusal(code: string, params?: Params): LocalizedError {
  return new LocalizedError(text, code, params)
}
