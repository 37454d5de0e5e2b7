import { storageKey } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import type { Space, StateStore } from '../state'

export const MAX_NOTE_CHARS = 200
const MAX_NOTES = 20

/** Whom notes are about: a member's id, or nothing for the channel itself. */
export type Subject = string | undefined

/** What an agent has noted about a channel and its members. */
export class Notes {
  constructor(private readonly store: StateStore) {}

  /** Oldest first. */
  async about(turn: Turn, subject: Subject): Promise<string[]> {
    const { value } = await this.store.get(spaceOf(turn), keyOf(subject))
    return asNotes(value)
  }

  /** Adds a note, and returns the old ones that had to make room for it. */
  add(turn: Turn, subject: Subject, note: string): Promise<string[]> {
    return this.change(turn, subject, (notes) =>
      [...notes.filter((other) => other !== note), note].slice(-MAX_NOTES),
    )
  }

  /** Erases the notes that match, and returns them. */
  erase(
    turn: Turn,
    subject: Subject,
    matches: (note: string, index: number) => boolean,
  ): Promise<string[]> {
    return this.change(turn, subject, (notes) => notes.filter((note, at) => !matches(note, at)))
  }

  private async change(
    turn: Turn,
    subject: Subject,
    change: (notes: string[]) => string[],
  ): Promise<string[]> {
    let gone: string[] = []
    await this.store.change(spaceOf(turn), keyOf(subject), ({ value }) => {
      const before = asNotes(value)
      const after = change(before)
      gone = before.filter((note) => !after.includes(note))
      return { value: after.length > 0 ? after : undefined }
    })
    return gone
  }
}

/** One for each agent and channel, and apart from the state that scripts can read. */
function spaceOf({ agent, place }: Turn): Space {
  return { agent: agent.name, place: storageKey(place, 'memory'), member: '' }
}

function keyOf(subject: Subject): string {
  return subject === undefined ? 'channel' : `member:${subject}`
}

function asNotes(value: unknown): string[] {
  return Array.isArray(value) ? value : []
}
