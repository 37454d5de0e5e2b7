import type { Context } from 'koishi'
import type { JobThread } from '../thread'
import { skinBridge } from './bridge'
import { addSkinCommands } from './commands'
import { KIND, skinKind } from './document'
import type { SkinJobs } from './jobs'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { SHEET_KIND, sheetKind } from './variants'

const SIGNATURES = {
  atlas: { signature: '()' },
  state: { signature: '()' },
  read: { signature: '({faces})' },
  apply: { signature: '({revision, summary, palette, operations})' },
  prepareVariants: { signature: '({revision, variants: [{label, palette, operations}]})' },
  render: { signature: '()' },
  undo: { signature: '({revision})' },
  redo: { signature: '({revision})' },
}

export function serveSkins(ctx: Context, thread: JobThread<SkinJobs>): void {
  ctx.i18n.define('en-US', enUS)
  ctx.i18n.define('zh-CN', zhCN)
  ctx.agentdir.documents.kind(KIND, skinKind(thread))
  ctx.agentdir.documents.kind(SHEET_KIND, sheetKind(thread))
  ctx.agentdir.bridge('studio.skin', skinBridge(ctx, thread), SIGNATURES)
  addSkinCommands(ctx, thread)
}
