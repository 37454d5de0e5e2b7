import type { Session } from 'koishi'
import type {
  AgentDocument,
  DocumentChange,
  DocumentGuard,
  DocumentInfo,
  DocumentKind,
  DocumentStep,
} from '../documents/types'
import type { BridgeCall } from '../outside/bridges'

export type * from '../documents/types'

/** The very `call` that a bridge's method was given, or the session of a command. */
export type DocumentPlace = BridgeCall | Session

/**
 * The documents of a channel's agent. A refusal rejects with an error whose `name` is
 * `DocumentError` and whose `code` tells which, such as `conflict`. Its `message` is fit to pass on:
 * it is for the model after a bridge's call, and in the chat's language after a session.
 */
export interface DocumentsApi {
  /** Registers a kind, such as `studio.build`, until the calling plugin is disposed. */
  kind(name: string, kind: DocumentKind): () => void
  /** The documents here, the last changed first. */
  list(where: DocumentPlace): Promise<DocumentInfo[]>
  /** Nothing if there is no such document. A name has up to 40 letters, digits, `_`, `-` and `.`. */
  read(where: DocumentPlace, name: string): Promise<AgentDocument | undefined>
  /** The steps that are kept, oldest first. */
  timeline(where: DocumentPlace, name: string): Promise<DocumentStep[]>
  /** Creates or replaces the content as one step. The revision that it gives also names the step. */
  change(where: DocumentPlace, change: DocumentChange): Promise<DocumentInfo>
  /** Takes the last step back. After the first step's undo, `read` finds nothing. */
  undo(where: DocumentPlace, guard: DocumentGuard): Promise<DocumentInfo>
  redo(where: DocumentPlace, guard: DocumentGuard): Promise<DocumentInfo>
  /** Takes back for good the step that made this revision, if nothing has followed it. */
  discard(where: DocumentPlace, step: DocumentGuard): Promise<DocumentInfo>
}
