// Recalls and edits of chat messages, which the host and core each follow for what they store.

import { stat } from 'node:fs/promises'
import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import { unlessMissing } from './files'
import { RecallJournal } from './recall-journal'

const MAX_REVISIONS = 20_000
/** Most recalls come within minutes. One of an older message only has more files to look through. */
const MAX_ARRIVALS = 4000
/** Some file systems round a file's time down to two seconds. */
const FILE_TIME_SLACK_MS = 2000
/** The type of a direct chat in Koishi. */
const DIRECT = 1
const ID_FIELD = /"(?:id|messageId)":("(?:[^"\\\n]|\\.)*")/g

/** What is needed of the event in one of Koishi's sessions. */
interface ChatEvent<Element> {
  type: string
  subtype?: string
  platform: string
  selfId: string
  channel?: { id: string; type?: number }
  message?: { id?: string; elements?: Element[]; updatedAt?: number }
  _type?: string
  _data?: unknown
}

interface Place {
  platform: string
  selfId: string
  channelId: string
  direct: boolean
}

/** A message was recalled, or edited. */
export interface Revision<Element> {
  place: Place
  messageId: string
  /** What an edit made of it. Absent for a recall. */
  elements?: Element[]
  editedAt?: number
  /** Nothing that was stored before this time holds the message. 0 if its age is unknown. */
  since: number
}

function keyOf({ platform, selfId, channelId, direct }: Place, messageId: string): string {
  return JSON.stringify([platform, direct && selfId, channelId, messageId])
}

function placeOf({ platform, selfId, channel, subtype }: ChatEvent<unknown>): Place {
  // OneBot's adapter gives a friend's recall no type of channel.
  const direct = channel?.type === DIRECT || subtype === 'private'
  return { platform, selfId, channelId: channel?.id ?? '', direct }
}

function remember<Value>(map: Map<string, Value>, key: string, value: Value, most: number): void {
  map.set(key, value)
  if (map.size <= most) return
  for (const old of [...map.keys()].slice(0, most / 10)) map.delete(old)
}

/**
 * Remembers the latest revisions, since one may overtake its message. Hands them to `store` in the
 * background: at once, and whatever comes meanwhile in one batch. A recall that was not stored is
 * handed over again at the next start, from a journal in `folder`.
 */
export class Revisions<Element> {
  private readonly arrivals = new Map<string, number>()
  private readonly latest = new Map<string, Revision<Element>>()
  private readonly unstored = new Set<Revision<Element>>()
  private readonly journal: RecallJournal<Revision<Element>>
  private isStoring = false

  constructor(
    folder: string,
    private readonly store: (batch: Revision<Element>[]) => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {
    this.journal = new RecallJournal(folder, onError)
    for (const recall of this.journal.resume()) this.take(recall)
  }

  of(place: Place, messageId: string | undefined): Revision<Element> | undefined {
    if (!messageId || this.latest.size === 0) return undefined
    return this.latest.get(keyOf(place, messageId))
  }

  isRecalled(place: Place, messageId: string | undefined): boolean {
    const revision = this.of(place, messageId)
    return revision !== undefined && !revision.elements
  }

  /** Takes the event of any session, and gives the revisions that it brings. */
  hear(event: ChatEvent<Element>): Revision<Element>[] {
    if (event._type === 'discord/message-delete-bulk') {
      // The adapter makes no session of this one.
      const { ids, channel_id: channelId } = event._data as { ids: string[]; channel_id: string }
      return ids.flatMap((id) => this.add({ ...placeOf(event), channelId }, id))
    }
    const { id, elements = [], updatedAt: editedAt } = event.message ?? {}
    if (!id) return []
    const place = placeOf(event)
    if (event.type === 'message-deleted') return this.add(place, id)
    if (event.type === 'message-created' || event.type === 'send') {
      const key = keyOf(place, id)
      remember(this.arrivals, key, this.arrivals.get(key) ?? Date.now(), MAX_ARRIVALS)
    }
    if (event.type !== 'message-updated') return []
    // Discord also reports an update when it unfurls a link, which leaves the time of editing be.
    const isNews = (editedAt ?? 0) > (this.of(place, id)?.editedAt ?? 0)
    return isNews || event.platform !== 'discord' ? this.add(place, id, { elements, editedAt }) : []
  }

  /** Has a revision stored again, for a message that was written after it. */
  repeat(revision: Revision<Element>): void {
    this.unstored.add(revision)
    if (!this.isStoring) void this.storeAll()
  }

  private add(
    place: Place,
    messageId: string,
    edit?: Pick<Revision<Element>, 'elements' | 'editedAt'>,
  ): Revision<Element>[] {
    if (this.isRecalled(place, messageId)) return []
    const since = this.arrivals.get(keyOf(place, messageId)) ?? 0
    const revision = { place, messageId, ...edit, since }
    if (!edit) this.journal.add(revision)
    this.take(revision)
    return [revision]
  }

  private take(revision: Revision<Element>): void {
    remember(this.latest, keyOf(revision.place, revision.messageId), revision, MAX_REVISIONS)
    this.repeat(revision)
  }

  private async storeAll(): Promise<void> {
    this.isStoring = true
    await nextTurnOfLoop()
    while (this.unstored.size > 0) {
      const batch = [...this.unstored]
      this.unstored.clear()
      await this.store(batch).then(() => this.journal.finish(batch), this.onError)
    }
    this.isStoring = false
  }
}

/** The earliest time at which one of these messages can have been stored. */
export function sinceOf(revisions: Revision<unknown>[]): number {
  return revisions.reduce((earliest, { since }) => Math.min(earliest, since), Infinity)
}

/** Whether a file exists, and was written at or after a time. */
export async function isWrittenSince(path: string, time: number): Promise<boolean> {
  const about = await unlessMissing(stat(path))
  return about !== undefined && about.mtimeMs >= time - FILE_TIME_SLACK_MS
}

/** A sieve for JSON lines with one of `ids` as an `id` or a `messageId`. Many ids cost as one does. */
export function naming(ids: string[]): (bytes: Buffer) => boolean {
  const wanted = new Set<string | undefined>(ids.map((id) => JSON.stringify(id)))
  return (bytes) => {
    for (const [, id] of bytes.toString().matchAll(ID_FIELD)) if (wanted.has(id)) return true
    return false
  }
}
