import type { Awaitable } from 'koishi'
import type { Channel } from '../../kernel/koishi/channel'

/** Who made a change. It comes from the platform and the turn, never from the calling code. */
export interface DocumentAuthor {
  /** `person` for a chat command, `agent` for all that the model, a schedule or an event does. */
  kind: 'person' | 'agent'
  /** The member's id, or the agent's name. */
  id: string
  name: string
}

export type DocumentAction = 'change' | 'undo' | 'redo' | 'discard' | 'delete'

/** The last thing that happened to a document. */
export interface DocumentEdit {
  action: DocumentAction
  by: DocumentAuthor
  /** Of the step that was made, taken back or made again. */
  summary: string
  at: number
}

export interface DocumentInfo {
  name: string
  /** `text`, `json`, or a kind that a plugin has registered. */
  kind: string
  /** Grows with every change, and with every undo. */
  revision: number
  /** Of the content, in bytes. */
  size: number
  last: DocumentEdit
}

/** One revision of a document: what a kind makes its picture and its file from. */
export interface DocumentVersion extends Pick<DocumentInfo, 'name' | 'kind' | 'revision'> {
  content: Buffer
}

export type AgentDocument = DocumentInfo & DocumentVersion

/** A document, and the revision of it that you read. */
export interface DocumentGuard {
  name: string
  /** 0 if there was no such document. */
  revision: number
}

export interface DocumentChange extends DocumentGuard {
  kind: string
  /** All of the new content, at most 1 MiB. Core compresses it. */
  content: Uint8Array
  /** A few words for the timeline, such as "added the tower". Cut at 100 characters. */
  summary?: string
}

/** A change that can still be undone, or redone. */
export interface DocumentStep extends Omit<DocumentEdit, 'action'> {
  /** The revision that it made. */
  revision: number
  undone: boolean
}

export interface DocumentFile {
  /** With its ending, such as `house.schem`. */
  name: string
  bytes: Uint8Array
  /** Default: `application/octet-stream`. */
  mediaType?: string
}

/** How documents of one kind are shown and published. */
export interface DocumentKind {
  /** A PNG. */
  picture?(document: DocumentVersion, channel: Channel): Awaitable<Uint8Array>
  file(document: DocumentVersion, channel: Channel): Awaitable<DocumentFile>
  /** The agent can change these only through a bridge, so it cannot get round the bridge's rules. */
  bridgesOnly?: boolean
}

/** What the event `agentdir/document-changed` tells. */
export interface DocumentChanged
  extends Pick<DocumentInfo, 'name' | 'kind' | 'revision'>, DocumentEdit {
  agent: string
  channel: Channel
}
