import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import { Calls, type CallParts } from './calls'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { callPerson } from './tool'

export const tools: ToolSet<Calls> = { model: [callPerson], inner: [callPerson] }

/** Lets an agent tell the group's admins, or the operators, that a person is needed. */
export function apply(ctx: Context, kernel: CallParts & Pick<Kernel, 'tools'>): void {
  defineTexts(ctx, { enUS, zhCN })
  kernel.tools.add(ctx, tools, new Calls(ctx, kernel))
}
