import { $, type Context, type Query } from 'koishi'
import type { Paging, TaskPage } from '../../kernel/jobs/paging'
import { type Channel, channelKey, placeOf, storageKey } from '../../kernel/koishi/channel'
import { KeyedLock } from '../../kernel/util/keyed-lock'

export const MAX_NOTE_CHARS = 200
const FORMAT = 1

/** One fact that an agent keeps. */
export interface Note {
  id: string
  agent: string
  /** Where it was written. This never changes, whoever may see it. */
  channel: Channel
  /** Empty for a note about the channel. */
  memberId: string
  memberName: string
  text: string
  /** When it was written; 0 for the notes of 0.1, which had no dates. */
  at: number
  /** Whether it is recalled whatever the talk is of. */
  important: boolean
}

/** Its `agent` is an id. */
export interface NoteRow extends Note {
  format: number
  /** Hashes, because MySQL would compare names without regard to case. */
  place: string
  subject: string
  /** Orders the notes that have the same time. */
  position: number
}

declare module 'koishi' {
  interface Tables {
    agentdir_note: NoteRow
  }
}

/** A member is one subject throughout their platform, for every agent. */
export function subjectOf(channel: Channel, memberId: string): string {
  return memberId ? storageKey(channel.platform, memberId) : storageKey(channelKey(channel))
}

/** The same words about the same subject in the same place are one note, however often stored. */
export function rowOf(draft: Omit<Note, 'id'> & Pick<NoteRow, 'position'>): NoteRow {
  const { agent, channel, memberId, text } = draft
  const place = placeOf(agent, channel)
  const id = storageKey(place, memberId, text)
  return { ...draft, id, place, subject: subjectOf(channel, memberId), format: FORMAT }
}

/** Notes in Koishi's database. Each has a row of its own, so no process overwrites another's. */
export class NoteStore {
  // The SQLite driver's upsert reads and then writes.
  private readonly locks = new KeyedLock()

  constructor(private readonly ctx: Context) {
    ctx.model.extend(
      'agentdir_note',
      {
        id: 'char(32)',
        format: 'unsigned',
        agent: 'string',
        place: 'char(32)',
        subject: 'char(32)',
        channel: 'json',
        memberId: 'string',
        memberName: 'string',
        text: 'text',
        at: 'double',
        position: 'integer',
        important: 'boolean',
      },
      { primary: 'id', indexes: ['place', 'subject'] },
    )
  }

  /** Oldest first. */
  find(query: Query<NoteRow>): Promise<NoteRow[]> {
    const sort = { at: 'asc', position: 'asc', id: 'asc' } as const
    return this.ctx.database.get('agentdir_note', query, { sort })
  }

  /** Newest first. */
  async page(query: Query<NoteRow>, { offset, limit }: Paging): Promise<TaskPage<NoteRow>> {
    const { database } = this.ctx
    const sort = { at: 'desc', position: 'desc', id: 'desc' } as const
    return {
      items: await database.get('agentdir_note', query, { sort, offset, limit }),
      total: await database.eval('agentdir_note', (row) => $.count(row.id), query),
    }
  }

  /** Who has notes in a place, once for each name that they had. */
  async membersIn(place: string): Promise<{ id: string; name: string }[]> {
    const rows = await this.ctx.database
      .select('agentdir_note', { place, memberId: { $ne: '' } })
      .groupBy(['memberId', 'memberName'])
      .execute()
    return rows.map(({ memberId, memberName }) => ({ id: memberId, name: memberName }))
  }

  async put(rows: NoteRow[]): Promise<void> {
    await this.locks.run('put', () => this.ctx.database.upsert('agentdir_note', rows))
    this.ctx.emit('agentdir/changed', 'notes')
  }

  async remove(notes: Note[]): Promise<void> {
    if (notes.length === 0) return
    await this.ctx.database.remove('agentdir_note', { id: notes.map(({ id }) => id) })
    this.ctx.emit('agentdir/changed', 'notes')
  }
}
