import { win32 } from 'node:path'
import { isRecord } from '@agentdir/kit'
import { readAstrBot } from './astrbot'
import { readCard } from './card'
import type { Character, ImportFormat } from './character'
import { readChatLuna, readChatLunaCharacter } from './chatluna'
import { compose } from './compose'
import { Fields } from './fields'
import { safeName } from './names'
import { ImportError, type ImportNote, noteAbout } from './notes'
import { readSource } from './source'

export type { ImportFormat } from './character'
export { isCharx } from './charx'
export { ImportError, type ImportNote, localizeImportNote } from './notes'

const FALLBACK_NAME = 'imported'

/** An agent directory that has not been written yet. */
export interface ImportedAgent {
  /** For the folder, and safe on every system. */
  readonly name: string
  readonly format: ImportFormat
  /** Each file's text by its path, which is relative and has `/`. */
  readonly files: Readonly<Record<string, string>>
  /** What was left out or changed in meaning. `localizeImportNote` puts each into words. */
  readonly dropped: readonly ImportNote[]
}

/**
 * Converts a character card, a ChatLuna preset or an AstrBot persona, without touching the disk.
 * Throws an ImportError for any other file. `fileName` also names a character that has no name.
 */
export function importAgent(bytes: Uint8Array, fileName: string): ImportedAgent {
  // Windows' rules split at both kinds of slash.
  const { base: file, name: stem } = win32.parse(fileName)
  const source = readSource(bytes, file)
  const character = readCharacter(source.data)
  if (!character) throw new ImportError({ code: 'error.unknown', params: { file } })

  const { format, parts, lore } = character
  const isEmpty = ![...parts, ...lore].some(({ text }) => text)
  const { files, dropped } = compose({ ...character, name: character.name || stem })
  if (isEmpty || !files['instructions.md']?.trim()) {
    throw new ImportError({ code: 'error.empty', params: { file } })
  }

  const name = safeName(character.name) || safeName(stem) || FALLBACK_NAME
  return { name, format, files, dropped: [...source.dropped, ...character.dropped, ...dropped] }
}

function readCharacter(data: unknown): Character | undefined {
  if (!isRecord(data)) return undefined
  for (const read of [readCard, readChatLuna, readChatLunaCharacter, readAstrBot]) {
    const fields = new Fields(data)
    const character = read(fields)
    if (!character) continue
    const unread = noteAbout('fields', fields.leftOver())
    return { ...character, dropped: [...character.dropped, ...unread] }
  }
  return undefined
}
