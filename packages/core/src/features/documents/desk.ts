import { head, messageOf } from '@agentdir/kit'
import { channelKey } from '../../kernel/koishi/channel'
import { assertNotFinished } from '../collaboration/finished'
import { isQuiet } from '../command/quiet-session'
import type { Turn } from '../../kernel/turn/turn'
import { oneLine } from '../../kernel/util/values'
import { DocumentError } from './errors'
import { contentOf, type Entry, findEntry, infoOf, requireEntry, type Shelf } from './shelf'
import { pack, type Packed } from './store'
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

/** The documents of a turn's agent in its channel, for whoever acts in that turn. */
export class Desk {
  constructor(
    readonly turn: Turn,
    /** Once this aborts, nothing more is changed. */
    private readonly signal = turn.signal,
    private readonly isForBridge = false,
  ) {}

  shelf(): Promise<Shelf> {
    return this.turn.services.documents.shelf(this.turn.place)
  }

  async list(): Promise<DocumentInfo[]> {
    return (await this.shelf()).entries.filter(contentOf).map(infoOf)
  }

  async read(name: string): Promise<AgentDocument | undefined> {
    checkName(name)
    let missed: string | undefined
    // A change may drop the content between the two reads. The shelf then names another.
    for (;;) {
      const entry = findEntry(await this.shelf(), name)
      const stored = entry && contentOf(entry)
      if (!stored) return undefined
      const content = await this.turn.services.documents.bytes(stored)
      if (content) return { ...infoOf(entry), content }
      if (missed === stored.id) throw new DocumentError('lost', { name })
      missed = stored.id
    }
  }

  async timeline(name: string): Promise<DocumentStep[]> {
    checkName(name)
    const { steps, position } = requireEntry(await this.shelf(), name)
    return steps.map(({ revision, by, summary, at }, index) => {
      return { revision, by, summary, at, undone: index >= position }
    })
  }

  async change(change: DocumentChange): Promise<DocumentInfo> {
    const { documents, documentKinds } = this.turn.services
    checkName(change.name)
    documentKinds.require(change.kind)
    checkContent(change)

    const summary = head(oneLine(String(change.summary ?? '')), MAX_SUMMARY_CHARS)
    const packed = await pack(change.content)
    const room = await documents.roomFor(this.turn.place)
    const step = { ...change, summary, content: packed.content }
    return this.commit((shelf, stamp) => addStep(shelf, step, stamp, room), packed)
  }

  async move(move: Move, guard: DocumentGuard): Promise<DocumentInfo> {
    checkName(guard.name)
    return this.commit((shelf, stamp) => MOVES[move](shelf, guard, stamp))
  }

  /** Changes the shelf without making a revision. */
  update<T>(edit: (shelf: Shelf) => T, added?: Packed): Promise<T> {
    const { services, agent, channel, place } = this.turn
    const owner = { agent: agent.name, channel: channelKey(channel), place }
    return services.documents.update(owner, edit, added)
  }

  private async commit(
    edit: (shelf: Shelf, stamp: Stamp) => Entry,
    added?: Packed,
  ): Promise<DocumentInfo> {
    const { turn, signal } = this
    const by = authorOf(turn)
    if (by.kind === 'agent') await assertNotFinished(turn)
    const entry = await this.update((shelf) => {
      if (signal.aborted) throw new DocumentError('over')
      const edited = edit(shelf, { by, at: turn.services.now() })
      if (by.kind === 'agent' && !this.isForBridge) assertOpenToAgent(turn, edited)
      return edited
    }, added)
    announce(turn, entry)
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

function assertOpenToAgent({ services }: Turn, { name, kind }: Entry): void {
  if (services.documentKinds.require(kind).bridgesOnly) {
    throw new DocumentError('bridges-only', { name })
  }
}

function announce({ agent, channel, services }: Turn, { name, kind, revision, last }: Entry): void {
  const change = structuredClone({ agent: agent.name, channel, name, kind, revision, ...last })
  // Not `emit`: a listener that throws must not make a change that was made look refused.
  services.ctx
    .parallel('agentdir/document-changed', change)
    .catch((error) => services.log.unexpected('a listener for documents failed', error))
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
