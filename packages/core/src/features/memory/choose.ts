import { head } from '@agentdir/kit'
import { MAX_NAME_CHARS } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { createRanking } from '../../kernel/util/ranking'
import { type Subject, withDate } from './notes'
import type { NoteRow } from './store'

/** For all subjects together, dates included. */
const ALLOWANCE_CHARS = 1500
/** A date is slow to write, so only the chosen notes get theirs. */
const DATE_CHARS = ' (2030-01-31)'.length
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
  const chosen = new Set<NoteRow>()
  let room = ALLOWANCE_CHARS
  for (const note of inTurns(wanted.map(({ notes }) => notes))) {
    const length = note.text.length + (note.at ? DATE_CHARS : 0)
    if (length > room) continue
    chosen.add(note)
    room -= length
  }

  return wanted
    .filter(({ notes }) => notes.length > 0)
    .map(({ subject, notes }) => {
      const lines = notes
        .filter((note) => chosen.has(note))
        .sort((a, b) => a.at - b.at || a.position - b.position)
        .map((note) => withDate(note, agent.timezone))
      return {
        about: subject ? { id: subject.id, name: head(subject.name, MAX_NAME_CHARS) } : 'channel',
        notes: lines,
        more: notes.length - lines.length || undefined,
      }
    })
}
