import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { type Agent, type AgentFile, decodeText } from '@agentdir/directory'
import { hasCode } from '@agentdir/kit'
import { locateVisible } from '../agents/snapshot'
import type { Turn } from '../turn/turn'
import { Seam } from '../util/seam'
import { ToolError } from '../util/tool-errors'
import { Overflow, OVERFLOW_FOLDER } from './overflow'
import { isUnder, WORKSPACE_FOLDER } from './paths'
import { Workspace } from './workspace'

/** YesImBot reads no larger resource. */
export const MAX_READ_BYTES = 5 * 1024 * 1024

/** Gives the text of a file such as a PDF. Nothing for a file that is read as it is. */
type Converter = (
  agent: Agent,
  path: string,
  reader: 'code' | 'model',
) => Promise<string> | undefined

/**
 * One tree for the file tools and for agent://: the agent's visible files, and this channel's
 * workspace. What the snapshot does not list does not exist here. Paths are already normalized.
 */
export class FileTree {
  readonly overflow = new Overflow()
  readonly converters = new Seam<Converter>()

  constructor(private readonly workspaces: string) {}

  workspaceOf({ agent, place }: Turn): Workspace {
    return new Workspace(join(this.workspaces, agent.id, place))
  }

  /** The files at or under a path, sorted. */
  async list(turn: Turn, folder: string): Promise<AgentFile[]> {
    const own = turn.agent.files.filter(({ path }) => !path.startsWith(WORKSPACE_FOLDER))
    const files = [...own, ...(await this.workspaceOf(turn).list())]
      .filter(({ path }) => isUnder(folder, path))
      .sort((a, b) => (a.path < b.path ? -1 : 1))
    if (files.length === 0 && `${folder}/` !== WORKSPACE_FOLDER) throw notFound(folder)
    return files
  }

  async readBytes(turn: Turn, path: string): Promise<Uint8Array> {
    if (path.startsWith(OVERFLOW_FOLDER)) return Buffer.from(this.overflow.read(turn, path))
    try {
      const location = path.startsWith(WORKSPACE_FOLDER)
        ? this.workspaceOf(turn).locate(path)
        : await locateVisible(turn.agent, path)
      if (!location) throw notFound(path)
      const info = await stat(location)
      if (!info.isFile()) throw notFound(path)
      if (info.size > MAX_READ_BYTES) {
        throw new ToolError(
          `"${path}" has ${info.size} bytes; at most ${MAX_READ_BYTES} can be read`,
        )
      }
      return await readFile(location)
    } catch (error) {
      throw hasCode(error, 'ENOENT', 'ENOTDIR') ? notFound(path) : error
    }
  }

  /** Nothing for a binary file. */
  async readText(turn: Turn, path: string): Promise<string | undefined> {
    return this.converted(turn, path, 'code') ?? textOf(path, await this.readBytes(turn, path))
  }

  converted({ agent }: Turn, path: string, reader: 'code' | 'model'): Promise<string> | undefined {
    return this.converters.all.map((convert) => convert(agent, path, reader)).find(Boolean)
  }
}

/** Authors save in any encoding; what code wrote comes back exactly as written. */
export function textOf(path: string, bytes: Uint8Array): string | undefined {
  const ours = path.startsWith(WORKSPACE_FOLDER) || path.startsWith(OVERFLOW_FOLDER)
  return ours ? Buffer.from(bytes).toString() : decodeText(bytes)
}

function notFound(path: string): ToolError {
  return new ToolError(`there is no file "${path}"; ls and glob show what there is`)
}
