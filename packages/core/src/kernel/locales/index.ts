import type { Context } from 'koishi'
import collaborationEnUS from '../../features/collaboration/locales/en-US.yml'
import collaborationZhCN from '../../features/collaboration/locales/zh-CN.yml'
import documentsEnUS from '../../features/documents/locales/en-US.yml'
import documentsZhCN from '../../features/documents/locales/zh-CN.yml'
import mcpEnUS from '../../features/mcp/locales/en-US.yml'
import mcpZhCN from '../../features/mcp/locales/zh-CN.yml'
import memoryEnUS from '../../features/memory/locales/en-US.yml'
import memoryZhCN from '../../features/memory/locales/zh-CN.yml'
import remindersEnUS from '../../features/reminders/locales/en-US.yml'
import remindersZhCN from '../../features/reminders/locales/zh-CN.yml'
import schedulesEnUS from '../../features/schedules/locales/en-US.yml'
import schedulesZhCN from '../../features/schedules/locales/zh-CN.yml'
import enUS from './en-US.yml'
import zhCN from './zh-CN.yml'

const TEXTS = {
  'en-US': [
    enUS,
    collaborationEnUS,
    documentsEnUS,
    mcpEnUS,
    memoryEnUS,
    remindersEnUS,
    schedulesEnUS,
  ],
  'zh-CN': [
    zhCN,
    collaborationZhCN,
    documentsZhCN,
    mcpZhCN,
    memoryZhCN,
    remindersZhCN,
    schedulesZhCN,
  ],
}

export function defineLocales(ctx: Context): void {
  for (const [locale, parts] of Object.entries(TEXTS)) {
    for (const texts of parts) ctx.i18n.define(locale, texts)
  }
}
