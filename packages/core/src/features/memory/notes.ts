import { storageKey } from '../../kernel/koishi/channel'
import type { Space } from '../state/store'
import type { Turn } from '../../kernel/turn/turn'

export const MAX_NOTE_CHARS = 200
const MAX_NOTES = 20

/** Whom notes are about: a member's id, or nothing for the channel itself. */
export type Subject = string | undefined

/** Oldest first. */
export async function notesAbout(turn: Turn, subject: Subject): Promise<string[]> {
  const { value } = await turn.services.state.get(spaceOf(turn), keyOf(subject))
  return asNotes(value)
}

/** Adds a note, and returns the old ones that had to make room for it. */
export function addNote(turn: Turn, subject: Subject, note: string): Promise<string[]> {
  return changeNotes(turn, subject, (notes) =>
    [...notes.filter((other) => other !== note), note].slice(-MAX_NOTES),
  )
}

/** Erases the notes that match, and returns them. */
export function eraseNotes(
  turn: Turn,
  subject: Subject,
  matches: (note: string, index: number) => boolean,
): Promise<string[]> {
  return changeNotes(turn, subject, (notes) => notes.filter((note, at) => !matches(note, at)))
}

async function changeNotes(
  turn: Turn,
  subject: Subject,
  change: (notes: string[]) => string[],
): Promise<string[]> {
  let gone: string[] = []
  await turn.services.state.change(spaceOf(turn), keyOf(subject), ({ value }) => {
    const before = asNotes(value)
    const after = change(before)
    gone = before.filter((note) => !after.includes(note))
    return { value: after.length > 0 ? after : undefined }
  })
  return gone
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
