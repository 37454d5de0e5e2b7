import { join } from 'node:path'
import { diagnose, type Diagnostic, localize } from '@agentdir/directory'
import { messageOf, MIB, untilAborted } from '@agentdir/kit'
import pLimit from 'p-limit'
import { askProcess } from '../../kernel/util/ask-process'
import {
  type Cause,
  type Kind,
  MAX_DOCUMENT_BYTES,
  MAX_MEMORY_BYTES,
  MAX_SECONDS,
  MAX_TEXT_BYTES,
  type Read,
  type Reading,
  type Source,
  type Unread,
} from './reading'

export { MAX_DOCUMENT_BYTES, READER_VERSION } from './reading'
export type { Cause, Kind, Read, Reading, Unread } from './reading'

export interface ReadOptions extends Omit<Source, 'bytes'> {
  signal?: AbortSignal
}

const KINDS: [Kind, extension: RegExp, mediaType: RegExp][] = [
  ['pdf', /\.pdf$/i, /^application\/(?:x-)?pdf/i],
  ['docx', /\.doc[xm]$/i, /wordprocessingml/i],
  ['xlsx', /\.xls[xm]$/i, /spreadsheetml/i],
  ['pptx', /\.pp[ts][xm]$/i, /presentationml/i],
  ['csv', /\.[ct]sv$/i, /^text\/(?:csv|tab-separated-values)/i],
  ['html', /\.x?html?$/i, /^(?:text\/html|application\/xhtml)/i],
  ['json', /\.json$/i, /[/+]json\b/i],
  ['old-office', /\.(?:doc|xls|ppt|wps|et|dps)$/i, /^application\/(?:msword|vnd\.ms-powerpoint$)/i],
]

const LIMITS: Partial<Record<Cause, number>> = {
  'too-large': MAX_DOCUMENT_BYTES / MIB,
  'too-long': MAX_TEXT_BYTES / MIB,
  'too-heavy': MAX_MEMORY_BYTES / MIB,
  'too-slow': MAX_SECONDS,
}

/** So that the limit of memory holds for all readings together. */
const oneAtATime = pLimit(1)

/** By the media type if that tells, else by the name. Nothing for plain text and unknown kinds. */
export function kindOf(name: string, contentType = ''): Kind | undefined {
  const declared = KINDS.find(([, , mediaType]) => mediaType.test(contentType))
  return (declared ?? KINDS.find(([, extension]) => extension.test(name)))?.[0]
}

/** A document as Markdown, or why there is none. It rejects only when the signal aborts. */
export async function readDocument(bytes: Uint8Array, options: ReadOptions): Promise<Reading> {
  const { signal = new AbortController().signal, ...known } = options
  if (bytes.length > MAX_DOCUMENT_BYTES) return { cause: 'too-large' }
  if (bytes.length === 0) return { cause: 'empty' }
  const reading = oneAtATime(() =>
    askProcess<Reading>(join(__dirname, 'read-document.js'), { ...known, bytes }, signal),
  ).catch((error): Reading => ({ cause: 'failed', detail: messageOf(error) }))
  return untilAborted(signal, reading)
}

/** For the model, which must not take a scanned page for an empty one. */
export function textWithGaps({ text, blankPages = [] }: Read): string {
  if (blankPages.length === 0) return text
  return `(Pages without text, perhaps scanned: ${blankPages.join(', ')})\n\n${text}`
}

/** The cause and the remedy, as a warning about one of an agent's files. */
export function warningOf(file: string, { cause, detail = '' }: Unread): Diagnostic {
  const params = { detail, limit: LIMITS[cause] ?? '' }
  return diagnose('warning', { file }, { code: `document.${cause}`, params })
}

/** The cause and the remedy: in Chinese for any `zh` locale, and in English for all others. */
export function explain(unread: Unread, locale = 'en-US'): string {
  return localize(warningOf('', unread), locale)
}
