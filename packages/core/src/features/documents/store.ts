import { randomUUID } from 'node:crypto'
import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import { $, type Context, Time } from 'koishi'
import { createUnlessTaken } from '../../kernel/util/database'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import {
  type Content,
  contentsOf,
  emptyListing,
  type Listing,
  LISTING_FORMAT,
  storedBytes,
} from './listing'

/** More than MySQL's plain `text` holds. */
const LONG_TEXT = { type: 'text', length: 2 * 1024 * 1024 } as const
/** Content that no listing names by then was left by a crash. Long, since clocks may differ. */
const ORPHAN_MS = Time.day
/** This share of the room is kept for channels that store little, so that a few cannot shut out the rest. */
const RESERVE = 1 / 4
const SMALL_CHANNEL_BYTES = 256 * 1024

interface ListingRow {
  place: string
  agent: string
  /** Its `channelKey`. */
  channel: string
  /** What a write compares. It counts from 1. */
  version: number
  stored: number
  /** The `Listing`, as JSON. The column keeps the name under which it was released. */
  shelf: string
}

interface ContentRow {
  id: string
  place: string
  at: Date
  /** Gzip, in base64. */
  data: string
}

declare module 'koishi' {
  interface Tables {
    agentdir_shelf: ListingRow
    agentdir_content: ContentRow
  }
}

export type Owner = Pick<ListingRow, 'agent' | 'channel' | 'place'>

/** The room that an agent's documents take in one channel, in bytes. */
export type Usage = Owner & Pick<ListingRow, 'stored'>

/** Bytes that are ready to be stored. */
export interface Packed {
  content: Content
  data: string
}

export async function pack(bytes: Uint8Array): Promise<Packed> {
  const data = (await promisify(gzip)(bytes)).toString('base64')
  return { content: { id: randomUUID(), size: bytes.length, stored: data.length }, data }
}

/**
 * Documents in Koishi's database. Content is written first and never changed; one compare-and-set
 * of the listing's row then makes the change. So it takes no transaction, and a crash loses nothing.
 */
export class DocumentStore {
  // The SQLite driver reads and then writes, so a filter on the version is not enough there.
  private readonly locks = new KeyedLock()

  constructor(
    private readonly ctx: Context,
    private readonly options: { maxBytes: number; now(): number; onError(error: unknown): void },
  ) {
    ctx.model.extend(
      'agentdir_shelf',
      {
        place: 'char(32)',
        agent: 'string',
        channel: 'string',
        version: 'unsigned',
        stored: 'unsigned',
        shelf: { ...LONG_TEXT },
      },
      { primary: 'place' },
    )
    ctx.model.extend(
      'agentdir_content',
      { id: 'char(36)', place: 'char(32)', at: 'timestamp', data: { ...LONG_TEXT } },
      { primary: 'id', indexes: ['place'] },
    )
  }

  async listing(place: string): Promise<Listing> {
    return (await this.load(place)).listing
  }

  /** Nothing if a later change has dropped it. */
  async bytes({ id }: Content): Promise<Buffer | undefined> {
    const [row] = await this.ctx.database.get('agentdir_content', { id })
    return row && promisify(gunzip)(Buffer.from(row.data, 'base64'))
  }

  /** Of every listing that has documents, the largest first. */
  async usages(): Promise<Usage[]> {
    const rows = await this.ctx.database.get('agentdir_shelf', {}, { sort: { stored: 'desc' } })
    return rows.filter(({ shelf }) => JSON.parse(shelf).entries?.length > 0)
  }

  /** Every listing that has documents, but for those that a newer version wrote. */
  async all(): Promise<{ owner: Owner; listing: Listing }[]> {
    const rows = await this.ctx.database.get('agentdir_shelf', {})
    return rows
      .map((row) => ({ owner: row, listing: JSON.parse(row.shelf) as Listing }))
      .filter(({ listing }) => listing.format === LISTING_FORMAT && listing.entries.length > 0)
  }

  /** What the operator's limit leaves for one place. */
  async roomFor(place: string): Promise<number> {
    const others = { place: { $ne: place } }
    const used = await this.ctx.database.eval('agentdir_shelf', (row) => $.sum(row.stored), others)
    const { maxBytes } = this.options
    const left = maxBytes - Number(used)
    return Math.max(left - maxBytes * RESERVE, Math.min(left, SMALL_CHANNEL_BYTES))
  }

  /**
   * Stores what `edit` makes of the listing, atomically, also between processes. It may be called
   * more than once, and nothing changes if it throws. `added` is content that it refers to.
   */
  update<T>(owner: Owner, edit: (listing: Listing) => T, added?: Packed): Promise<T> {
    const { place } = owner
    return this.locks.run(place, async () => {
      const written: Content[] = []
      // A round is lost only to another process that got its own change in.
      for (;;) {
        const { listing, version } = await this.load(place)
        const before = contentsOf(listing)
        listing.offers = listing.offers.filter(({ expiresAt }) => expiresAt > this.options.now())
        let result: T
        try {
          result = edit(listing)
        } catch (refusal) {
          if (written.length > 0) await this.drop(place, written, before)
          throw refusal
        }
        if (added && written.length === 0) written.push(await this.write(place, added))
        if (!(await this.swap(owner, version, listing))) continue
        await this.drop(place, before, contentsOf(listing))
        return result
      }
    })
  }

  private async load(place: string): Promise<{ listing: Listing; version: number }> {
    const [row] = await this.ctx.database.get('agentdir_shelf', { place })
    if (!row) return { listing: emptyListing(), version: 0 }
    const listing: Listing = JSON.parse(row.shelf)
    if (listing.format !== LISTING_FORMAT) {
      throw new Error(`documents in format ${listing.format} need a newer version of agentdir`)
    }
    return { listing, version: row.version }
  }

  private async write(place: string, { content, data }: Packed): Promise<Content> {
    const at = new Date(this.options.now())
    await this.ctx.database.create('agentdir_content', { id: content.id, place, at, data })
    return content
  }

  private async swap(
    { agent, channel, place }: Owner,
    version: number,
    listing: Listing,
  ): Promise<boolean> {
    const { database } = this.ctx
    const json = JSON.stringify(listing)
    const stored = storedBytes(contentsOf(listing)) + Buffer.byteLength(json)
    const update = { channel, version: version + 1, stored, shelf: json }
    if (version > 0) {
      return (await database.set('agentdir_shelf', { place, version }, update)).matched === 1
    }
    return createUnlessTaken(
      database.create('agentdir_shelf', { place, agent, ...update }),
      async () => (await this.load(place)).version > 0,
    )
  }

  /** Removes `contents` and orphans, but for `kept`. A failure here does not undo the change. */
  private async drop(place: string, contents: Content[], kept: Content[]): Promise<void> {
    const idsOf = (list: Content[]): string[] => list.map(({ id }) => id)
    const longAgo = new Date(this.options.now() - ORPHAN_MS)
    const unused = { place, id: { $nin: idsOf(kept) } }
    await this.ctx.database
      .remove('agentdir_content', {
        ...unused,
        $or: [{ id: idsOf(contents) }, { at: { $lt: longAgo } }],
      })
      .catch(this.options.onError)
  }
}
