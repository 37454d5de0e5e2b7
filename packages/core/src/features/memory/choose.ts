import { head } from '@agentdir/kit'
import { MAX_NAME_CHARS } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { createRanking } from '../../kernel/util/ranking'
import { type Subject, withDate } from './notes'
import type { NoteRow } from './store'

/** For all subjects together, dates included. */
export const ALLOWANCE_CHARS = 1500
const MAX_MATCHES = 40

/** A subject's notes, the most wanted first. */
export interface Wanted {
  subject: Subject
  notes: NoteRow[]
}

/** A subject's notes as the model reads them. */
export interface Shown {
  about: Subject | 'channel'
  notes: string[]
  /** How many found no room. */
  more?: number
}

/** The notes that share words with the queries: the first query's best first. */
export async function matching(notes: NoteRow[], queries: string[]): Promise<NoteRow[]> {
  if (notes.length === 0) return []
  const ranking = await createRanking<NoteRow>(({ text }) => text)
  for (const note of notes.toReversed()) ranking.add(note)
  return [...new Set(queries.flatMap((query) => ranking.best(query, MAX_MATCHES)))]
}

/** The first of each list, then the second of each, and so on. */
export function inTurns<T>(lists: T[][]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })))
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item)
}

/** As many as the allowance holds, oldest first. The subjects take turns, so none crowds out another. */
export function withinAllowance({ agent }: Turn, wanted: Wanted[]): Shown[] {
  const chosen = new Map<NoteRow, string>()
  let room = ALLOWANCE_CHARS
  for (const note of inTurns(wanted.map(({ notes }) => notes))) {
    if (note.text.length > room) continue
    const line = withDate(note, agent.timezone)
    if (line.length > room) continue
    chosen.set(note, line)
    room -= line.length
  }

  return wanted
    .filter(({ notes }) => notes.length > 0)
    .map(({ subject, notes }) => {
      const oldestFirst = notes.toSorted((a, b) => a.at - b.at || a.position - b.position)
      const lines = oldestFirst.flatMap((note) => chosen.get(note) ?? [])
      return {
        about: subject ? { id: subject.id, name: head(subject.name, MAX_NAME_CHARS) } : 'channel',
        notes: lines,
        more: notes.length - lines.length || undefined,
      }
    })
}
