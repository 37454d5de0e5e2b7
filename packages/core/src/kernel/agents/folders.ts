import { readdir, realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { unlessMissing } from '@agentdir/kit'

export interface AgentFolder {
  name: string
  /** With links resolved. */
  path: string
  /** Changes when another folder takes this one's name. */
  identity: string
}

/** What tools and editors leave beside and inside agents. */
export const CLUTTER = /^(\.|node_modules$)/

/** The folders under `root`, or those of them in `only`. A link to a folder elsewhere counts. */
export async function findFolders(root: string, only: string[]): Promise<AgentFolder[]> {
  const all = (await unlessMissing(readdir(root))) ?? []
  const names = only.length > 0 ? only : all.filter((name) => !CLUTTER.test(name))
  const folders = await Promise.all(names.map((name) => unlessMissing(inspect(root, name))))
  return folders.filter((folder) => folder !== undefined)
}

async function inspect(root: string, name: string): Promise<AgentFolder | undefined> {
  const path = await realpath(join(root, name))
  const info = await stat(path)
  const identity = [path, info.ino, info.birthtimeMs].join('\n')
  return info.isDirectory() ? { name, path, identity } : undefined
}
