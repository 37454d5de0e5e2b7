import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import type { MembersReminders } from '../reminders'
import type { StateStore } from '../state'
import { type MemoryApi, memoryApi } from './api'
import { registerMemoryCommands } from './commands'
import { OldNotes } from './first-release'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { Notes } from './notes'
import { type Memory, recall } from './recall'
import { NoteStore } from './store'
import { Talk } from './talk'
import { memory } from './tool'

export type { MemoryApi, NoteQuery } from './api'
export type { Note } from './store'

export const tools: ToolSet<Memory> = { model: [memory] }

/** Keeps the model's notes about members and channels, and shows it those that bear on each turn. */
export function apply(
  ctx: Context,
  kernel: Pick<Kernel, 'tools' | 'turns' | 'members' | 'agents' | 'known' | 'now' | 'recalls'>,
  earlier: { state: StateStore; reminders: { store: MembersReminders } },
): MemoryApi {
  const { state, reminders } = earlier
  const store = new NoteStore(ctx)
  const old = new OldNotes(ctx, { state, store, known: kernel.known })
  const notes = new Notes(store, old)
  const talk = new Talk(notes, kernel.recalls)
  ctx.on('agentdir/chat-cleared', async (channel) => talk.clear(channel))
  defineTexts(ctx, { enUS, zhCN })
  kernel.tools.add(ctx, tools, { notes, talk })
  kernel.turns.hooks.add(ctx, {
    overheard: (turn) => talk.hear(turn),
    note: (turn) => recall({ notes, talk }, turn),
  })
  const parts = { ...kernel, ctx, store, old, notes, state, reminders: reminders.store }
  registerMemoryCommands(ctx, parts)
  return memoryApi(store, old, kernel.agents.ids, kernel.now)
}
