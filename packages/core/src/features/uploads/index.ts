import type { Context } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import type { ReadUpload } from '../../kernel/turn/turns'
import { explain, kindOf, readDocument, textWithGaps } from '../reader'

const UNKNOWN = { cause: 'unknown-kind' } as const

/** Reads the documents that members send. The host fetches them, and keeps and shows their text. */
export function apply(ctx: Context, { turns, lifetime }: Pick<Kernel, 'turns' | 'lifetime'>): void {
  turns.hooks.add(ctx, { readUpload: (name, bytes) => readUpload(name, bytes, lifetime) })
}

export async function readUpload(
  name: string,
  bytes: Uint8Array,
  signal: AbortSignal,
): Promise<ReadUpload> {
  const kind = kindOf(name)
  const reading = kind ? await readDocument(bytes, { kind, signal }) : UNKNOWN
  // A library's own words may repeat the file, and would stand unmarked in the request.
  if ('cause' in reading) return { problem: explain({ ...reading, detail: kind }, 'en-US') }
  return { text: textWithGaps(reading) }
}
