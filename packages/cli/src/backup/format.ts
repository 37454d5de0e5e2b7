// A backup is a zip: the bot's files under bot/, and a manifest beside that folder. fflate, which
// packs agents, will not do here: it stops at 4 GB or 65,535 files, and verifies no checksum.

import { win32 } from 'node:path'
import { z } from 'zod'
import { LOCK_NOTE } from '../start/lock'

export const FORMAT_VERSION = 1
export const MANIFEST_FILE = 'agentdir-backup.json'
export const FILES = 'bot/'

/** How the names begin of what a backup or a restore leaves in a bot's folder. */
export const ARCHIVE_PREFIX = 'agentdir-backup-'
export const ASIDE_PREFIX = 'before-restore-'

/** Where a restore unpacks, before anything is replaced. */
export const STAGING = '.restoring'

export const Manifest = z.object({
  format: z.literal(FORMAT_VERSION),
  /** The version that wrote it. */
  agentdir: z.string(),
  createdAt: z.iso.datetime(),
  /** How many files and folders there are under bot/. */
  entries: z.number(),
  gaps: z.array(
    z.object({
      kind: z.enum([
        'server',
        'outside',
        'absolute',
        'link',
        'package',
        'unusual',
        'config',
        'damaged',
      ]),
      name: z.string(),
    }),
  ),
})
export type Manifest = z.infer<typeof Manifest>

/** Something that the bot may need, and that the archive does not bring. */
export type Gap = Manifest['gaps'][number]

export type OnProgress = (doneBytes: number, totalBytes: number) => void

/** Whether a name at the top of a bot's folder is neither backed up nor replaced by a restore. */
export function staysBehind(name: string): boolean {
  const prefixes = [ARCHIVE_PREFIX, ASIDE_PREFIX]
  return (
    ['node_modules', LOCK_NOTE, STAGING].includes(name) ||
    prefixes.some((it) => name.startsWith(it))
  )
}

/** Whether a path stays in its folder on every system. */
export function isContained(path: string): boolean {
  const isOdd = (part: string): boolean => ['', '.', '..'].includes(part) || part.includes('\0')
  return win32.parse(path).root === '' && !path.split(/[/\\]/).some(isOdd)
}

/** The local time, for a file's name: `20260301-090000`. */
export function timeStamp(): string {
  return new Date().toLocaleString('sv').replace(/[-:]/g, '').replace(' ', '-')
}
