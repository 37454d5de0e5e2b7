import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import type { JoinRequests } from '../applicants'
import { kick, members, mute, recall, unmute } from './actions'
import { registerRecallCommand } from './commands'
import { approve, decline, requests } from './join-requests'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { Moderator, type ModeratorParts } from './moderator'
import { moderateGroup } from './tool'

export { groupOf } from './platforms'
export type { OneBotApi, OneBotMember, OneBotMessage } from './platforms/onebot'

export const tools: ToolSet<Moderator> = {
  model: [moderateGroup],
  inner: [mute, unmute, kick, recall, members, requests, approve, decline],
}

/** Lets an agent mute and kick members, recall messages and answer requests to join. */
export function apply(
  ctx: Context,
  kernel: ModeratorParts & Pick<Kernel, 'tools'>,
  { applicants }: { applicants: JoinRequests },
): void {
  const moderator = new Moderator(ctx, kernel, applicants)
  defineTexts(ctx, { enUS, zhCN })
  kernel.tools.add(ctx, tools, moderator)
  registerRecallCommand(ctx, kernel.log)
}
