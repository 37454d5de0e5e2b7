import type { Context } from 'koishi'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

/** The texts of the errors that builds and skins share. */
export function defineSharedTexts(ctx: Context): void {
  ctx.i18n.define('en-US', enUS)
  ctx.i18n.define('zh-CN', zhCN)
}
