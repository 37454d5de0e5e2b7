import { oneLine } from '@agentdir/kit'
import { type Ids, withName } from '../../kernel/agents/ids'
import { pagingOf, requireType, type TaskPage, type TaskQuery } from '../../kernel/jobs/paging'
import { type Channel, placeOf } from '../../kernel/koishi/channel'
import { refusalsIn } from '../../kernel/locales'
import { containing } from '../../kernel/util/database'
import type { OldNotes } from './first-release'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { MAX_NOTE_CHARS, type Note, type NoteRow, type NoteStore, rowOf } from './store'

const refusal = refusalsIn({ enUS, zhCN })

/** Which notes are wanted. */
export interface NoteQuery extends TaskQuery {
  /** Where they were written. It needs `agent`. */
  channel?: Channel
  /** Empty for the notes about channels. */
  memberId?: string
  /** A part of the text or of the member's name, or a member's id. */
  search?: string
}

/** `ctx.agentdir.memory`: the agents' notes, also those from direct chats. */
export interface MemoryApi {
  /** Newest first. */
  list(query?: NoteQuery): Promise<TaskPage<Note>>
  /** Gives the note as it then stands. A new text gives it a new id and today's date. */
  correct(id: string, change: { text?: string; important?: boolean }): Promise<Note>
  delete(id: string): Promise<void>
}

export function memoryApi(store: NoteStore, old: OldNotes, ids: Ids, now: () => number): MemoryApi {
  const toNote = ({ format, place, subject, position, ...note }: NoteRow): Note =>
    withName(ids, note)

  async function noteWith(id: string): Promise<NoteRow> {
    requireType('string', { id })
    const [note] = await store.find({ id })
    if (!note) throw refusal('no-note')
    return note
  }

  return {
    async list(query) {
      const paging = pagingOf(query)
      const { agent, channel, memberId, search = '' } = query ?? {}
      requireType('string', { search })
      const part = containing(search)
      if (memberId !== undefined) requireType('string', { memberId })
      if (channel) requireType('string', { agent, channelId: channel.channelId })
      await old.adoptAll()
      const filter = {
        ...(agent && { agent: ids.idOf(agent) }),
        ...(agent && channel && { place: placeOf(ids.idOf(agent), channel) }),
        ...(memberId !== undefined && { memberId }),
        ...(search && { $or: [{ text: part }, { memberName: part }, { memberId: search }] }),
      }
      const { items, total } = await store.page(filter, paging)
      return { items: items.map(toNote), total }
    },
    async correct(id, change) {
      const note = await noteWith(id)
      const { text: typed = note.text, important = note.important } = change ?? {}
      requireType('string', { text: typed })
      requireType('boolean', { important })
      const text = oneLine(typed)
      if (!text || [...text].length > MAX_NOTE_CHARS)
        throw refusal('bad-note', { max: MAX_NOTE_CHARS })
      const at = text === note.text ? note.at : now()
      const corrected = rowOf({ ...note, text, important, at })
      await store.put([corrected])
      if (corrected.id !== id) await store.remove([note])
      return toNote(corrected)
    },
    delete: async (id) => store.remove([await noteWith(id)]),
  }
}
