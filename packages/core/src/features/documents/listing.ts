import type { Channel } from '../../kernel/koishi/channel'
import { DocumentError } from './errors'
import type { DocumentEdit, DocumentGuard, DocumentInfo, DocumentStep } from './types'

export const LISTING_FORMAT = 1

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
export interface PublishOffer extends Pick<DocumentInfo, 'name' | 'kind' | 'revision'> {
  content: Content
  expiresAt: number
  /** Set while it is being posted. */
  claimed?: boolean
}

/** All that one agent knows of its documents in one channel, but for their bytes. */
export interface Listing {
  format: number
  /** The last changed first. */
  entries: Entry[]
  offers: PublishOffer[]
  /** The highest revision of a deleted document, so that a namesake never repeats one. */
  retired: number
  /** Absent in what 0.1.0 stored, until it is used or a sweep finds it. */
  idle?: Idleness
}

/** How near a listing is to its expiry. Any use starts it anew. */
export interface Idleness {
  /** Up to a day before the last use, since not every read is written down. */
  since: number
  /** Where that use was, and so where a warning goes. */
  channel?: Channel
  /** When a process last set out to warn the chat. */
  triedAt?: number
  /** When the chat got the warning. */
  warnedAt?: number
}

export function emptyListing(): Listing {
  return { format: LISTING_FORMAT, entries: [], offers: [], retired: 0 }
}

export function findEntry({ entries }: Listing, name: string): Entry | undefined {
  return entries.find((entry) => entry.name === name)
}

export function requireEntry(listing: Listing, name: string): Entry {
  const entry = findEntry(listing, name)
  if (entry) return entry
  const names = listing.entries.filter(contentOf).map((other) => other.name)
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

/** Each content that the listing still needs, once. */
export function contentsOf({ entries, offers }: Listing): Content[] {
  const all = [...entries.flatMap(contentsOfEntry), ...offers.map(({ content }) => content)]
  return [...new Map(all.map((content) => [content.id, content])).values()]
}

export function storedBytes(contents: Content[]): number {
  return contents.reduce((sum, { stored }) => sum + stored, 0)
}

/** Gives a document its next revision, and puts it first. */
export function advance(listing: Listing, entry: Entry, edit: DocumentEdit): Entry {
  entry.revision++
  entry.last = edit
  listing.entries = [entry, ...listing.entries.filter((other) => other !== entry)]
  return entry
}

export function retire(listing: Listing, entry: Entry): void {
  listing.retired = Math.max(listing.retired, entry.revision)
  listing.entries = listing.entries.filter((other) => other !== entry)
}

/** Deletes every document and offer, and gives the number of documents. */
export function clearListing(listing: Listing): number {
  const { entries } = listing
  for (const entry of entries) retire(listing, entry)
  listing.offers = []
  return entries.length
}
