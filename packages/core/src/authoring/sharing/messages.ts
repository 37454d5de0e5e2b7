import { LocalizedError, type Params, textFrom } from '../../kernel/util/localized'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

export const text = textFrom(enUS, zhCN, 'sharing')

/** Why an install or export was refused. Nothing has been changed. The message is in English. */
export class SharingError extends LocalizedError {
  constructor(code: string, params?: Params, details?: (locale: string) => string[]) {
    super(text, code, params, details)
  }
}
