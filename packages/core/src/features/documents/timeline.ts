import { MIB } from '@agentdir/kit'
import { DocumentError } from './errors'
import {
  advance,
  checkGuard,
  type Content,
  contentOf,
  contentsOf,
  contentsOfEntry,
  type Entry,
  findEntry,
  type Listing,
  requireEntry,
  retire,
  storedBytes,
} from './listing'
import type { DocumentChange, DocumentEdit, DocumentGuard } from './types'

const MAX_DOCUMENTS = 20
const MAX_STEPS = 20
/** Holds the largest content twice, even if it does not compress, so one undo is always there. */
const MAX_TIMELINE_BYTES = 3 * MIB
const MAX_CHANNEL_BYTES = 8 * MIB

/** Who does something, and when. */
export type Stamp = Pick<DocumentEdit, 'by' | 'at'>

type NewStep = Required<Omit<DocumentChange, 'content'>> & { content: Content }

// Each of these changes the listing that it is given, and returns the document's entry.

/** `room` is what the operator's limit leaves for this listing. */
export function addStep(listing: Listing, change: NewStep, stamp: Stamp, room: number): Entry {
  const { name, kind, summary, content } = change
  const known = findEntry(listing, name)
  checkGuard(known, change)
  if (known && contentOf(known) && known.kind !== kind) {
    throw new DocumentError('other-kind', { name, kind: known.kind })
  }
  if (!known) makeRoomForEntry(listing)

  const edit = { ...stamp, action: 'change', summary } as const
  const blank = { name, kind, revision: listing.retired, last: edit, steps: [], position: 0 }
  const entry = advance(listing, known ?? blank, edit)
  const step = { ...stamp, summary, content, revision: entry.revision }
  entry.kind = kind
  entry.steps = [...entry.steps.slice(0, entry.position), step]
  entry.position = entry.steps.length
  trim(listing, entry, room)
  return entry
}

export function undoStep(listing: Listing, guard: DocumentGuard, stamp: Stamp): Entry {
  const entry = guarded(listing, guard)
  const step = entry.steps[entry.position - 1]
  if (!step) throw new DocumentError('nothing-to-undo', { name: entry.name })
  entry.position--
  return advance(listing, entry, { ...stamp, action: 'undo', summary: step.summary })
}

export function redoStep(listing: Listing, guard: DocumentGuard, stamp: Stamp): Entry {
  const entry = guarded(listing, guard)
  const step = entry.steps[entry.position]
  if (!step) throw new DocumentError('nothing-to-redo', { name: entry.name })
  entry.position++
  return advance(listing, entry, { ...stamp, action: 'redo', summary: step.summary })
}

export function discardStep(listing: Listing, guard: DocumentGuard, stamp: Stamp): Entry {
  const entry = guarded(listing, guard)
  const step = entry.steps.at(-1)
  // After an undo or a redo the revision is current, but it is no step's.
  if (step?.revision !== entry.revision) {
    throw new DocumentError('not-a-step', { name: entry.name, revision: guard.revision })
  }
  entry.steps.pop()
  entry.position--
  return advance(listing, entry, { ...stamp, action: 'discard', summary: step.summary })
}

export function deleteEntry(listing: Listing, guard: DocumentGuard, stamp: Stamp): Entry {
  const entry = advance(listing, guarded(listing, guard), {
    ...stamp,
    action: 'delete',
    summary: '',
  })
  retire(listing, entry)
  listing.offers = listing.offers.filter(({ name }) => name !== entry.name)
  return entry
}

function guarded(listing: Listing, guard: DocumentGuard): Entry {
  const entry = requireEntry(listing, guard.name)
  checkGuard(entry, guard)
  return entry
}

/** A document whose every step was undone gives way to a new one. */
function makeRoomForEntry(listing: Listing): void {
  if (listing.entries.length < MAX_DOCUMENTS) return
  const undone = listing.entries.findLast((entry) => !contentOf(entry))
  if (!undone) throw new DocumentError('full.count', { max: MAX_DOCUMENTS })
  retire(listing, undone)
}

/** Forgets the oldest steps until all limits hold, but never the newest. */
function trim(listing: Listing, entry: Entry, room: number): void {
  const isOver = (limit: number): boolean => storedBytes(contentsOf(listing)) > limit
  const isTooLong = (): boolean =>
    entry.steps.length > MAX_STEPS ||
    storedBytes(contentsOfEntry(entry)) > MAX_TIMELINE_BYTES ||
    isOver(Math.min(MAX_CHANNEL_BYTES, room))

  while (entry.steps.length > 1 && isTooLong()) {
    entry.base = entry.steps.shift()?.content
    entry.position--
  }
  if (isOver(MAX_CHANNEL_BYTES))
    throw new DocumentError('full.here', { max: MAX_CHANNEL_BYTES / MIB })
  if (isOver(room)) throw new DocumentError('full.everywhere')
}
