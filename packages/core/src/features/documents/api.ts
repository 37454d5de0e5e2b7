import { type Context, type Element, Service, type Session } from 'koishi'
import { type BridgeCall, turnOf } from '../bridges'
import { authorOf, ChannelDocuments, type DocumentParts } from './channel-documents'
import { fileElement } from './kinds'
import { actFor, changing, type DocumentCall, moving, readFor } from './people'
import type {
  AgentDocument,
  DocumentAuthor,
  DocumentChange,
  DocumentFile,
  DocumentGuard,
  DocumentInfo,
  DocumentKind,
  DocumentStep,
} from './types'

export type * from './types'

/** The very `call` that a bridge's method was given, or the session of a command. */
export type DocumentPlace = BridgeCall | Session

/**
 * The documents of a channel's agent. A refusal rejects with an error whose `name` is
 * `DocumentError` and whose `code` tells which, such as `conflict`. Its `message` is fit to pass on:
 * it is for the model after a bridge's call, and in the chat's language after a session.
 */
export class DocumentsApi {
  /** Has Koishi make `this.ctx` the context of whichever plugin calls. */
  readonly [Service.tracker] = { property: 'ctx' }

  constructor(
    private readonly ctx: Context,
    private readonly parts: DocumentParts,
  ) {}

  /** Registers a kind, such as `studio.build`, until the calling plugin is disposed. */
  kind(name: string, kind: DocumentKind): () => void {
    return this.ctx.effect(() => this.parts.kinds.add(name, kind))
  }

  /** The documents here, the last changed first. */
  list(where: DocumentPlace): Promise<DocumentInfo[]> {
    return this.reading(where, (here) => here.list())
  }

  /** Nothing if there is no such document. A name has up to 40 letters, digits, `_`, `-` and `.`. */
  read(where: DocumentPlace, name: string): Promise<AgentDocument | undefined> {
    return this.reading(where, (here) => here.read(name))
  }

  /** The steps that are kept, oldest first. */
  timeline(where: DocumentPlace, name: string): Promise<DocumentStep[]> {
    return this.reading(where, (here) => here.timeline(name))
  }

  /** Whose step a change would be. A command that the agent runs has a member's session too. */
  author(where: DocumentPlace): Promise<DocumentAuthor> {
    return this.reading(where, async ({ turn }) => authorOf(turn))
  }

  /** Creates or replaces the content as one step. The revision that it gives also names the step. */
  async change(where: DocumentPlace, change: DocumentChange): Promise<DocumentInfo> {
    return this.acting(
      where,
      changing('change', change, (here) => here.change(change)),
    )
  }

  /** Takes the last step back. After the first step's undo, `read` finds nothing. */
  async undo(where: DocumentPlace, guard: DocumentGuard): Promise<DocumentInfo> {
    return this.acting(where, moving('undo', guard))
  }

  /** Makes an undone step again, unless a change has followed the undo. */
  async redo(where: DocumentPlace, guard: DocumentGuard): Promise<DocumentInfo> {
    return this.acting(where, moving('redo', guard))
  }

  /** Takes back for good the step that made this revision, if nothing has followed it. */
  async discard(where: DocumentPlace, step: DocumentGuard): Promise<DocumentInfo> {
    return this.acting(where, moving('discard', step))
  }

  /** The element that a platform's adapter uploads as a file. Nothing where it sends no files. */
  fileElement(platform: string, file: DocumentFile): Element | undefined {
    return fileElement(platform, file)
  }

  private async reading<T>(
    where: DocumentPlace,
    read: (here: ChannelDocuments) => Promise<T>,
  ): Promise<T> {
    return 'bot' in where ? readFor(this.parts, where, read) : read(this.forBridge(where))
  }

  private acting<T>(where: DocumentPlace, call: DocumentCall<T>): Promise<T> {
    return 'bot' in where ? actFor(this.parts, where, call) : call.run(this.forBridge(where))
  }

  private forBridge(call: BridgeCall): ChannelDocuments {
    return new ChannelDocuments(this.parts, turnOf(call), call.signal, true)
  }
}
