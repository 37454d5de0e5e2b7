import { posix } from 'node:path'
import type { Agent } from '@agentdir/directory'
import { ToolError } from '../util/tool-errors'

/** The part of the tree that can be written, and that each channel has for itself. */
export const WORKSPACE_FOLDER = 'workspace/'

const MAX_PATH_CHARS = 2000

/** The `agent://` address of a path. Hosts refuse `%` in a path, so only the name is escaped. */
export function addressOf(agent: Agent, path: string): string {
  return `agent://${agent.name.replace(/[\s#%:<>?@[\]^|]/g, encodeURIComponent)}/${path}`
}

/** A path or an `agent://` address as a clean path from the top of the tree, which is `''`. */
export function normalizePath(agent: Agent, input: string): string {
  if (input.length > MAX_PATH_CHARS) throw new ToolError('the path is too long to be one')
  const ownAddress = addressOf(agent, '')
  if (input.startsWith('agent://') && !`${input}/`.startsWith(ownAddress)) {
    throw new ToolError(`"${input}" is not yours; your files are under ${ownAddress}`)
  }
  const written = input.startsWith('agent://') ? input.slice(ownAddress.length) : input
  const path = posix.normalize(written.replaceAll('\\', '/'))
  if (path === '..' || path.startsWith('../') || /^(\/.|[a-z]:)/i.test(path)) {
    throw new ToolError(`"${input}" is outside the agent's folder; give a path relative to it`)
  }
  return path === '.' || path === './' ? '' : path.replace(/\/$/, '')
}

export function isUnder(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`)
}

/** A path as seen from a folder that holds it; from the file itself, its name. */
export function relativeTo(folder: string, path: string): string {
  if (folder === '') return path
  return path === folder ? posix.basename(path) : path.slice(folder.length + 1)
}
