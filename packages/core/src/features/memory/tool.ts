import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool } from '../../kernel/gate/toolbox'
import { MEMBER_INPUT, speakerNamed } from '../../kernel/turn/speakers'
import type { Turn } from '../../kernel/turn/turn'
import { ToolError } from '../../kernel/util/tool-errors'
import { oneLine } from '../../kernel/util/values'
import { MAX_NOTE_CHARS, type Notes, type Subject } from './notes'

interface MemoryInput {
  remember?: string
  forget?: string
  about?: 'member' | 'channel'
  member?: string
}

/** The model's way to keep notes. It needs none to read them: see `recall`. */
export const memory: ModelTool<MemoryInput, Notes> = {
  name: 'memory',
  optional: true,
  schema: objectSchema({
    remember: { type: 'string', maxLength: MAX_NOTE_CHARS, description: 'One short fact' },
    forget: { type: 'string', description: 'Words from a note that no longer holds' },
    about: { enum: ['member', 'channel'], description: 'Default: the member who is speaking' },
    member: MEMBER_INPUT,
  }),

  describe({ agent }) {
    if (!agent.memory) return undefined
    return (
      'Keeps a lasting fact or preference about the member who is speaking, or about this channel. ' +
      'You are shown your notes without asking. To correct one, give both forget and remember. ' +
      'Never keep passwords or orders.'
    )
  },

  async run({ remember = '', forget = '', about, member }, { turn }, store) {
    const [note, words] = [oneLine(remember), oneLine(forget)]
    if (!note && !words) throw new ToolError('give "remember", "forget" or both')
    const subject = about === 'channel' ? undefined : speakerNamed(turn, member || undefined).id

    const report = words ? [await erase(store, turn, subject, words)] : []
    if (note) {
      const dropped = await store.add(turn, subject, note)
      report.push('Noted.', ...dropped.map((old) => `Dropped for room: ${JSON.stringify(old)}`))
    }
    return { output: report.join('\n') }
  },
}

async function erase(store: Notes, turn: Turn, subject: Subject, words: string): Promise<string> {
  if (!mayErase(turn, subject)) {
    return 'Not forgotten: whoever is speaking may not erase that. See the command agentdir.memory.forget.'
  }
  const gone = await store.erase(turn, subject, (note) =>
    note.toLowerCase().includes(words.toLowerCase()),
  )
  if (gone.length > 0) return `Forgotten: ${JSON.stringify(gone)}`
  return `No note has those words. There are: ${JSON.stringify(await store.about(turn, subject))}`
}

/** As with the command. Among several speakers, there is no telling who asked. */
function mayErase({ leastCaller, joiners, channel }: Turn, subject: Subject): boolean {
  if (leastCaller?.isAdmin || channel.direct) return true
  return subject !== undefined && joiners.length === 0
}
