import { stat } from 'node:fs/promises'
import { type Agent, type AgentFile, KNOWLEDGE_FILE } from '@agentdir/directory'
import { MIB, unlessMissing } from '@agentdir/kit'
import { locateVisible } from '../../kernel/agents/snapshot'
import { kindOf } from '../reader'

const FOLDER = 'knowledge/'
/** A text file is decoded in one go, which holds the event loop. */
export const MAX_TEXT_FILE_MIB = 2
/** The index is held in memory, at several times the size of its text. */
export const MAX_TOTAL_MIB = 16

/** A knowledge file as it is on the disk now. */
export interface FileOnDisk {
  location: string
  size: number
  /** Differs once the file has been edited. */
  stamp: string
}

/** Word and Excel keep such a file beside one that is open, and Windows those in any folder. */
const LITTER = /\/(?:~\$[^/]*|thumbs\.db|desktop\.ini)$/i

/** Whether its author means a file as knowledge, whatever its kind. */
export function isOffered(path: string): boolean {
  return path.startsWith(FOLDER) && !LITTER.test(path)
}

/** Whether a knowledge file needs the reader, as Markdown and plain text do not. */
export function isDocument(path: string): boolean {
  return isOffered(path) && kindOf(path) !== undefined
}

export function isKnowledgeFile({ path }: AgentFile): boolean {
  return KNOWLEDGE_FILE.test(path) || (isDocument(path) && kindOf(path) !== 'old-office')
}

export function isTooLargeAsText(size: number): boolean {
  return size > MAX_TEXT_FILE_MIB * MIB
}

/** Nothing for a file that has gone, or has become a link to one that is hidden. */
export async function findOnDisk(agent: Agent, file: string): Promise<FileOnDisk | undefined> {
  const location = await unlessMissing(locateVisible(agent, file), 'ENOTDIR')
  const info = location && (await unlessMissing(stat(location), 'ENOTDIR'))
  if (!info || !info.isFile()) return undefined
  return { location, size: info.size, stamp: `${info.size} ${info.mtimeMs} ${location}` }
}
