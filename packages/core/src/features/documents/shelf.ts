import { DocumentError } from './errors'
import type { DocumentEdit, DocumentGuard, DocumentInfo, DocumentStep } from './types'

export const SHELF_FORMAT = 1

/** Points to bytes in the store, which never change. */
export interface Content {
  id: string
  size: number
  /** What it takes in the database. */
  stored: number
}

interface Step extends Omit<DocumentStep, 'undone'> {
  content: Content
}

export interface Entry extends Omit<DocumentInfo, 'size'> {
  /** What the oldest step started from. Absent if that step created the document. */
  base?: Content
  steps: Step[]
  /** How many of the steps are in effect. The others were undone. */
  position: number
}

/** A revision that waits for a person to publish it. It keeps its content from being dropped. */
export interface Offer extends Pick<DocumentInfo, 'name' | 'kind' | 'revision'> {
  content: Content
  expiresAt: number
  /** Set while it is being posted. */
  claimed?: boolean
}

/** All that one agent knows of its documents in one channel, but for their bytes. */
export interface Shelf {
  format: number
  /** The last changed first. */
  entries: Entry[]
  offers: Offer[]
  /** The highest revision of a deleted document, so that a namesake never repeats one. */
  retired: number
}

export function emptyShelf(): Shelf {
  return { format: SHELF_FORMAT, entries: [], offers: [], retired: 0 }
}

export function findEntry({ entries }: Shelf, name: string): Entry | undefined {
  return entries.find((entry) => entry.name === name)
}

export function requireEntry(shelf: Shelf, name: string): Entry {
  const entry = findEntry(shelf, name)
  if (entry) return entry
  const names = shelf.entries.filter(contentOf).map((other) => other.name)
  throw new DocumentError('missing', { name, names: names.join(', ') || '-' })
}

/** Nothing once the step that created the document has been undone. */
export function contentOf({ steps, position, base }: Entry): Content | undefined {
  return steps[position - 1]?.content ?? base
}

export function infoOf(entry: Entry): DocumentInfo {
  const { name, kind, revision, last } = entry
  return { name, kind, revision, size: contentOf(entry)?.size ?? 0, last }
}

/** Throws the conflict unless the document is as it was read. */
export function checkGuard(entry: Entry | undefined, { name, revision }: DocumentGuard): void {
  if (!Number.isSafeInteger(revision) || revision < 0) throw new DocumentError('bad-revision')
  const isAbsent = !entry || !contentOf(entry)
  if (revision === entry?.revision || (isAbsent && revision === 0)) return
  if (!entry) throw new DocumentError('conflict.delete', { name, read: revision })
  throw conflictWith(entry, revision)
}

function conflictWith({ name, revision, last }: Entry, read: number): DocumentError {
  const params = { name, read, revision, who: last.by.name, summary: last.summary || '-' }
  return new DocumentError(`conflict.${last.action}`, params)
}

export function contentsOfEntry({ base, steps }: Entry): Content[] {
  return [...(base ? [base] : []), ...steps.map(({ content }) => content)]
}

/** Each content that the shelf still needs, once. */
export function contentsOf({ entries, offers }: Shelf): Content[] {
  const all = [...entries.flatMap(contentsOfEntry), ...offers.map(({ content }) => content)]
  return [...new Map(all.map((content) => [content.id, content])).values()]
}

export function storedBytes(contents: Content[]): number {
  return contents.reduce((sum, { stored }) => sum + stored, 0)
}

/** Gives a document its next revision, and puts it first. */
export function advance(shelf: Shelf, entry: Entry, edit: DocumentEdit): Entry {
  entry.revision++
  entry.last = edit
  shelf.entries = [entry, ...shelf.entries.filter((other) => other !== entry)]
  return entry
}

export function retire(shelf: Shelf, entry: Entry): void {
  shelf.retired = Math.max(shelf.retired, entry.revision)
  shelf.entries = shelf.entries.filter((other) => other !== entry)
}

/** Deletes every document and offer, and gives the number of documents. */
export function clearShelf(shelf: Shelf): number {
  const { entries } = shelf
  for (const entry of entries) retire(shelf, entry)
  shelf.offers = []
  return entries.length
}
