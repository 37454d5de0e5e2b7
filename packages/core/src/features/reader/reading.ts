import { MIB } from '@agentdir/kit'

export type Kind = 'pdf' | 'docx' | 'xlsx' | 'pptx' | 'csv' | 'html' | 'json' | 'old-office'

/** A document, and what is known of it. */
export interface Source {
  bytes: Uint8Array
  kind: Kind
  /** The encoding that a server declared. */
  charset?: string
  /** Where a web page came from. With it, the page is cut to its article. */
  url?: string
}

export interface Read {
  /** Markdown, in which each page, slide or sheet has a heading. */
  text: string
  title?: string
  /** The pages of a PDF that have no text, counted from 1. */
  blankPages?: number[]
}

export type Cause =
  | 'scanned'
  | 'password'
  | 'old-format'
  | 'damaged'
  | 'empty'
  | 'too-large'
  | 'too-long'
  | 'too-slow'
  | 'too-heavy'
  | 'unknown-kind'
  | 'failed'

export interface Unread {
  cause: Cause
  /** What the library or the system said, in English. */
  detail?: string
}

export type Reading = Read | Unread

/** Rises whenever the same bytes would be read differently, so that kept readings are redone. */
export const READER_VERSION = 1

export const MAX_DOCUMENT_BYTES = 32 * MIB
/** Of the Markdown, as UTF-8. */
export const MAX_TEXT_BYTES = 4 * MIB
export const MAX_MEMORY_BYTES = 384 * MIB
export const MAX_SECONDS = 30

/** Ends a reading for a known cause. Any other error means that the file is damaged. */
export class Unreadable extends Error {
  constructor(readonly reason: Cause) {
    super(reason)
  }
}
