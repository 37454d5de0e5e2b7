import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import type { StateStore } from '../state'
import { registerMemoryCommands } from './commands'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { Notes } from './notes'
import { recall } from './recall'
import { memory } from './tool'

export const tools: ToolSet<Notes> = { model: [memory] }

/** Keeps the model's notes about members and channels, and shows them to it in each turn. */
export function apply(
  ctx: Context,
  kernel: Pick<Kernel, 'tools' | 'turns' | 'members'>,
  { state }: { state: StateStore },
): void {
  const notes = new Notes(state)
  defineTexts(ctx, { enUS, zhCN })
  kernel.tools.add(ctx, tools, notes)
  kernel.turns.hooks.add(ctx, { note: (turn) => recall(notes, turn) })
  registerMemoryCommands(ctx, kernel, notes)
}
