import { LocalizedError, type Params, textFrom } from '../util/localized'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

export const ledgerText = textFrom(enUS, zhCN, 'ledger')

export function refusal(code: string, params?: Params): LocalizedError {
  return new LocalizedError(ledgerText, code, params)
}

export function badValue(name: string, value: unknown): LocalizedError {
  return refusal('bad-value', { name, value: String(JSON.stringify(value)) })
}
