import { stat } from 'node:fs/promises'
import type { Agent, AgentFile } from '@agentdir/directory'
import { hasCode } from '@agentdir/kit'
import { locateVisible } from '../../kernel/agents/snapshot'

/** A knowledge file as it is on the disk now. */
export interface Source {
  location: string
  size: number
  /** Differs once the file has been edited. */
  stamp: string
}

const KNOWLEDGE_FILE = /^knowledge\/.+\.(md|markdown|mdx|txt|text)$/i

export function isKnowledgeFile({ path }: AgentFile): boolean {
  return KNOWLEDGE_FILE.test(path)
}

/** Nothing for a file that has gone, or has become a link to one that is hidden. */
export async function findSource(agent: Agent, file: string): Promise<Source | undefined> {
  try {
    const location = await locateVisible(agent, file)
    if (!location) return undefined
    const info = await stat(location)
    if (!info.isFile()) return undefined
    return { location, size: info.size, stamp: `${info.size} ${info.mtimeMs} ${location}` }
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined
    throw error
  }
}
