import type { Context } from 'koishi'
import collaborationEnUS from '../collaboration/locales/en-US.yml'
import collaborationZhCN from '../collaboration/locales/zh-CN.yml'
import documentsEnUS from '../documents/locales/en-US.yml'
import documentsZhCN from '../documents/locales/zh-CN.yml'
import mcpEnUS from '../mcp/locales/en-US.yml'
import mcpZhCN from '../mcp/locales/zh-CN.yml'
import memoryEnUS from '../memory/locales/en-US.yml'
import memoryZhCN from '../memory/locales/zh-CN.yml'
import remindersEnUS from '../reminders/locales/en-US.yml'
import remindersZhCN from '../reminders/locales/zh-CN.yml'
import schedulesEnUS from '../schedules/locales/en-US.yml'
import schedulesZhCN from '../schedules/locales/zh-CN.yml'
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
