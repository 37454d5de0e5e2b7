import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import type { StateStore } from '../state'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { type PictureParts, Pictures } from './pictures'
import { forCode, forModel } from './tools'

export const tools: ToolSet<Pictures> = { model: [forModel], inner: [forCode] }

/** Lets an agent make pictures with the host's image model. */
export function apply(
  ctx: Context,
  kernel: PictureParts & Pick<Kernel, 'tools'>,
  { state }: { state: StateStore },
): void {
  defineTexts(ctx, { enUS, zhCN })
  kernel.tools.add(ctx, tools, new Pictures(kernel, state))
}
