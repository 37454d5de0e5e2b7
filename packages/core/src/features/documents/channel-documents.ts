import { head, messageOf, oneLine } from '@agentdir/kit'
import type { Context } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { channelKey } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import type { Collaboration } from '../collaboration'
import { isQuiet } from '../command'
import { DocumentError } from './errors'
import { isUseNoted } from './expiry'
import type { DocumentKinds } from './kinds'
import { contentOf, type Entry, findEntry, infoOf, type Listing, requireEntry } from './listing'
import { type DocumentStore, pack, type Packed } from './store'
import { addStep, deleteEntry, discardStep, redoStep, type Stamp, undoStep } from './timeline'
import type {
  AgentDocument,
  DocumentAuthor,
  DocumentChange,
  DocumentChanged,
  DocumentGuard,
  DocumentInfo,
  DocumentStep,
} from './types'

const MAX_CONTENT_BYTES = 1024 * 1024
const MAX_SUMMARY_CHARS = 100
const MAX_AUTHOR_CHARS = 40
/** It also names the published file. */
const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,39}$/u

const MOVES = { undo: undoStep, redo: redoStep, discard: discardStep, delete: deleteEntry }
export type Move = keyof typeof MOVES

declare module 'koishi' {
  interface Events {
    /** A document has a new revision. Only the process that made it tells. */
    'agentdir/document-changed'(change: DocumentChanged): void
  }
}

export interface DocumentParts extends Pick<
  Kernel,
  'log' | 'members' | 'holds' | 'turns' | 'gate' | 'pace'
> {
  ctx: Context
  store: DocumentStore
  kinds: DocumentKinds
  collaboration: Pick<Collaboration, 'assertNotFinished'>
}

/** The documents of a turn's agent in its channel, for whoever acts in that turn. */
export class ChannelDocuments {
  constructor(
    readonly parts: DocumentParts,
    readonly turn: Turn,
    /** Once this aborts, nothing more is changed. */
    private readonly signal = turn.signal,
    private readonly isForBridge = false,
  ) {}

  /** Reading is a use too, and keeps the documents from expiring. */
  async listing(): Promise<Listing> {
    const { store, log } = this.parts
    const listing = await store.listing(this.turn.place)
    if (listing.entries.length > 0 && !isUseNoted(listing, this.turn.now())) {
      await this.update(() => undefined).catch((error) =>
        log.report('cannot note the use of documents', error),
      )
    }
    return listing
  }

  async list(): Promise<DocumentInfo[]> {
    return (await this.listing()).entries.filter(contentOf).map(infoOf)
  }

  async read(name: string): Promise<AgentDocument | undefined> {
    checkName(name)
    let missed: string | undefined
    // A change may drop the content between the two reads. The listing then names another.
    for (;;) {
      const entry = findEntry(await this.listing(), name)
      const stored = entry && contentOf(entry)
      if (!stored) return undefined
      const content = await this.parts.store.bytes(stored)
      if (content) return { ...infoOf(entry), content }
      if (missed === stored.id) throw new DocumentError('lost', { name })
      missed = stored.id
    }
  }

  async timeline(name: string): Promise<DocumentStep[]> {
    checkName(name)
    const { steps, position } = requireEntry(await this.listing(), name)
    return steps.map(({ revision, by, summary, at }, index) => {
      return { revision, by, summary, at, undone: index >= position }
    })
  }

  async change(change: DocumentChange): Promise<DocumentInfo> {
    const { store, kinds } = this.parts
    checkName(change.name)
    kinds.require(change.kind)
    checkContent(change)

    const summary = head(oneLine(String(change.summary ?? '')), MAX_SUMMARY_CHARS)
    const packed = await pack(change.content)
    const room = await store.roomFor(this.turn.place)
    const step = { ...change, summary, content: packed.content }
    return this.commit((listing, stamp) => addStep(listing, step, stamp, room), packed)
  }

  async move(move: Move, guard: DocumentGuard): Promise<DocumentInfo> {
    checkName(guard.name)
    return this.commit((listing, stamp) => MOVES[move](listing, guard, stamp))
  }

  /** Changes the listing without making a revision. */
  update<T>(edit: (listing: Listing) => T, added?: Packed): Promise<T> {
    const { agent, channel, place } = this.turn
    const owner = { agent: agent.id, channel: channelKey(channel), place }
    const use = (listing: Listing): T => {
      listing.idle = { since: this.turn.now(), channel }
      return edit(listing)
    }
    return this.parts.store.update(owner, use, added)
  }

  private async commit(
    edit: (listing: Listing, stamp: Stamp) => Entry,
    added?: Packed,
  ): Promise<DocumentInfo> {
    const { parts, turn, signal } = this
    const by = authorOf(turn)
    if (by.kind === 'agent') await parts.collaboration.assertNotFinished(turn)
    const entry = await this.update((listing) => {
      if (signal.aborted) throw new DocumentError('over')
      const edited = edit(listing, { by, at: turn.now() })
      if (by.kind === 'agent' && !this.isForBridge) assertOpenToAgent(parts.kinds, edited)
      return edited
    }, added)
    announce(parts, turn, entry)
    return infoOf(entry)
  }
}

/** A command that the agent runs has a member's session, but is still the agent's doing. */
export function authorOf({ agent, caller, options, session }: Turn): DocumentAuthor {
  const byHand = options.origin === 'command' || options.origin === 'service'
  if (!caller || !byHand || isQuiet(session)) {
    return { kind: 'agent', id: agent.name, name: agent.name }
  }
  return { kind: 'person', id: caller.id, name: head(oneLine(caller.name), MAX_AUTHOR_CHARS) }
}

function assertOpenToAgent(kinds: DocumentKinds, { name, kind }: Entry): void {
  if (kinds.require(kind).bridgesOnly) {
    throw new DocumentError('bridges-only', { name })
  }
}

function announce(
  { ctx, log }: DocumentParts,
  { agent, channel }: Turn,
  { name, kind, revision, last }: Entry,
): void {
  const change = structuredClone({ agent: agent.name, channel, name, kind, revision, ...last })
  // Not `emit`: a listener that throws must not make a change that was made look refused.
  ctx
    .parallel('agentdir/document-changed', change)
    .catch((error) => log.unexpected('a listener for documents failed', error))
}

function checkName(name: unknown): void {
  if (typeof name !== 'string' || !NAME.test(name)) throw new DocumentError('bad-name')
}

function checkContent({ kind, content }: DocumentChange): void {
  if (!(content instanceof Uint8Array)) throw new TypeError('content must be a Uint8Array')
  if (content.length > MAX_CONTENT_BYTES) {
    throw new DocumentError('too-large', { size: content.length, max: MAX_CONTENT_BYTES })
  }
  if (kind !== 'json') return
  try {
    JSON.parse(Buffer.from(content).toString())
  } catch (error) {
    throw new DocumentError('bad-json', { reason: messageOf(error) })
  }
}
