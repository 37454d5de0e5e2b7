import { head } from '@agentdir/kit'
import { MAX_NAME_CHARS } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { dayIn } from '../../kernel/util/time'
import type { OldNotes } from './first-release'
import { type Note, type NoteRow, type NoteStore, rowOf, subjectOf } from './store'

/** About one subject, in one channel. */
export const MAX_NOTES = 500

export interface Member {
  id: string
  name: string
}

/** Whom notes are about: a member, or nothing for the channel itself. */
export type Subject = Member | undefined

/** What it can harm someone to forget, in case the model did not mark it. */
const VITAL =
  /allerg|anaphyla|intoleran|co?eliac|diabet|epilep|asthma|pregnan|[过過]敏|不耐受|忌口|不能吃|糖尿病|[癫癲][痫癇]|哮喘|[怀懷]孕/i

/** The notes as one turn may see and change them. */
export class Notes {
  constructor(
    private readonly store: NoteStore,
    private readonly old: OldNotes,
  ) {}

  /**
   * Oldest first. Sharing only widens the view to a member's notes from groups: nothing is copied,
   * so it can be switched off again, and a direct chat's notes are seen nowhere else.
   */
  async about({ agent, channel, place }: Turn, subject: Subject): Promise<NoteRow[]> {
    const isShared = subject !== undefined && agent.memoryShare === 'agent'
    await this.old.adoptIn(agent.id, channel)
    if (isShared) await this.old.adoptAllOnce()
    const notes = await this.store.find({
      subject: subjectOf(channel, subject?.id ?? ''),
      ...(isShared ? { agent: agent.id } : { place }),
    })
    return notes.filter((it) => it.place === place || (it.agent === agent.id && !it.channel.direct))
  }

  /** Those about whom something was noted in this channel. */
  async members({ agent, channel, place }: Turn): Promise<Member[]> {
    await this.old.adoptIn(agent.id, channel)
    return this.store.membersIn(place)
  }

  /** Adds a note in the place of those that it `replaces`. Gives any that had to make room besides. */
  async add(
    turn: Turn,
    subject: Subject,
    note: { text: string; important?: boolean; replaces: Note[] },
  ): Promise<NoteRow[]> {
    const before = await this.about(turn, subject)
    const { text, replaces } = note
    const same = before.filter((it) => it.text === text)
    const wasImportant = [...same, ...replaces].some((it) => it.important)
    const row = rowOf({
      agent: turn.agent.id,
      channel: turn.channel,
      memberId: subject?.id ?? '',
      memberName: head(subject?.name ?? '', MAX_NAME_CHARS),
      text,
      at: turn.now(),
      position: (before.at(-1)?.position ?? 0) + 1,
      important: note.important || wasImportant,
    })
    await this.store.put([row])

    const replaced = replaces.filter((it) => it.id !== row.id)
    const gone = new Set([row, ...replaced].map(({ id }) => id))
    const others = before.filter((it) => it.place === turn.place && !gone.has(it.id))
    const dropped = others
      .toSorted((a, b) => weightOf(a) - weightOf(b))
      .slice(0, Math.max(0, others.length + 1 - MAX_NOTES))
    await this.erase([...replaced, ...dropped])
    return dropped
  }

  erase(notes: Note[]): Promise<void> {
    return this.store.remove(notes)
  }
}

/** 0 for an ordinary note. A model that marks every other one must not bury an allergy. */
export function weightOf({ text, important }: Note): number {
  return VITAL.test(text) ? 2 : Number(important)
}

/** What was noted alike in several groups stands once, at its latest. */
export function distinct<T extends Note>(notes: T[]): T[] {
  const latest = new Map(notes.map((note) => [note.text, note]))
  const marked = new Set(notes.filter((note) => note.important).map(({ text }) => text))
  return notes
    .filter((note) => latest.get(note.text) === note)
    .map((note) => ({ ...note, important: marked.has(note.text) }))
}

/** A note as the model and members read it. */
export function withDate({ text, at }: Note, timezone: string): string {
  return at ? `${text} (${dayIn(timezone, at)})` : text
}

export function withoutDate(words: string): string {
  return words.replace(/ \(\d{4}-\d\d-\d\d\)$/, '')
}
