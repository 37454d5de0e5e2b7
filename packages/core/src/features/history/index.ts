import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { PastChat, type PastChatParts } from './past-chat'
import { history, searchChat } from './tools'

export const tools: ToolSet<PastChat> = { model: [searchChat], inner: [history] }

/** Lets an agent search what was said in a channel, as the ledger has it. */
export function apply(ctx: Context, kernel: PastChatParts & Pick<Kernel, 'tools'>): void {
  const chat = new PastChat(kernel)
  kernel.tools.add(ctx, tools, chat)
  // For every channel, since its agent may get the block later.
  ctx.on('agentdir/chat-cleared', (channel) => chat.clear(channel))
}
