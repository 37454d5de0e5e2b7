import { halfWidth } from '@agentdir/kit'
import { type Context, h } from 'koishi'
import { isAll } from '../../kernel/chat/typing'
import {
  type ChannelCommandParts,
  forMembers,
  inAgentsChannel,
  joinLines,
  sameAs,
} from '../../kernel/commands/reply'
import type { Notes } from './notes'

/** `agentdir.memory` and `.forget`. They pass no gate: a folder cannot keep members from their notes. */
export function registerMemoryCommands(
  ctx: Context,
  parts: ChannelCommandParts,
  store: Notes,
): void {
  ctx
    .command('agentdir.memory', forMembers())
    .option('channel', '-c')
    .action((argv) =>
      inAgentsChannel(parts, argv, async ({ session, turn, caller }) => {
        const notes = await store.about(turn, argv.options?.channel ? undefined : caller.id)
        if (notes.length === 0) return session.i18n('.none')
        return joinLines(notes.map((note, index) => [h.text(`${index + 1}. ${note}`)]))
      }),
    )

  ctx
    .command('agentdir.memory.list', forMembers())
    .option('channel', '-c')
    .action(sameAs('agentdir.memory'))

  ctx
    .command('agentdir.memory.forget [which:string]', forMembers())
    .option('channel', '-c')
    .action((argv, which = '') =>
      inAgentsChannel(parts, argv, async ({ session, turn, caller }) => {
        const ofChannel = argv.options?.channel
        if (ofChannel && !caller.isAdmin && !session.isDirect) return session.i18n('.admins-only')
        const gone = await store.erase(
          turn,
          ofChannel ? undefined : caller.id,
          (_, index) => isAll(which) || Number(halfWidth(which)) === index + 1,
        )
        if (gone.length === 0 && !isAll(which)) return session.i18n('.which')
        return session.i18n('.erased', { count: gone.length })
      }),
    )
}
