import type { Context } from 'koishi'
import { LocalizedError, type Params, type Text, textFrom } from '../util/localized'
import enUS from './en-US.yml'
import zhCN from './zh-CN.yml'

type Texts = Record<'enUS' | 'zhCN', typeof enUS>

/** The kernel's own texts. Each feature has a pair of files like these. */
export const KERNEL_TEXTS: Texts = { enUS, zhCN }

/** Gives them to Koishi, which passes over the sections that start with `_`. */
export function defineTexts(ctx: Context, { enUS, zhCN }: Texts): void {
  ctx.i18n.define('en-US', enUS)
  ctx.i18n.define('zh-CN', zhCN)
}

/** Gives a way to make the errors of the section `_errors`. */
export function refusalsIn(texts: Texts): (code: string, params?: Params) => LocalizedError {
  const text = textFrom(texts.enUS, texts.zhCN, '_errors')
  return (code, params) => new LocalizedError(text, code, params)
}

/** Why `ctx.agentdir` did not do something. */
export const refusal = refusalsIn(KERNEL_TEXTS)

/** One of the kernel's sections, for code that may run without a Koishi app. */
export function kernelText(section: string): Text {
  return textFrom(enUS, zhCN, section)
}

export const ledgerText = kernelText('_ledger')

/** Why `ctx.agentdir.ledger` did not do something. Some of its codes mean other things above. */
export function ledgerRefusal(code: string, params?: Params): LocalizedError {
  return new LocalizedError(ledgerText, code, params)
}
