import type { Context } from 'koishi'
import { skinBridge } from './bridge'
import { addSkinCommands } from './commands'
import { KIND, skinKind } from './document'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

export function serveSkins(ctx: Context): void {
  ctx.i18n.define('en-US', enUS)
  ctx.i18n.define('zh-CN', zhCN)
  ctx.agentdir.documents.kind(KIND, skinKind)
  ctx.agentdir.bridge('studio.skin', skinBridge(ctx))
  addSkinCommands(ctx)
}
