import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import { kick, members, mute, recall, unmute } from './actions'
import { registerRecallCommand } from './commands'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { Moderator, type ModeratorParts } from './moderator'
import { moderateGroup } from './tool'

export const tools: ToolSet<Moderator> = {
  model: [moderateGroup],
  inner: [mute, unmute, kick, recall, members],
}

/** Lets an agent mute and kick members and recall messages. */
export function apply(ctx: Context, kernel: ModeratorParts & Pick<Kernel, 'tools'>): void {
  const moderator = new Moderator(ctx, kernel)
  defineTexts(ctx, { enUS, zhCN })
  kernel.tools.add(ctx, tools, moderator)
  registerRecallCommand(ctx, kernel.log)
}
