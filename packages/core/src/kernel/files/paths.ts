import { posix } from 'node:path'
import type { Agent } from '@agentdir/directory'
import { ToolError } from '../util/tool-errors'

/** The part of the tree that can be written, and that each channel has for itself. */
export const WORKSPACE_FOLDER = 'workspace/'

const MAX_PATH_CHARS = 2000

/**
 * Hosts refuse `#`, `?` and `%` in a path, even as `%23`, and a URL loses tabs, line ends and a last
 * space. So these are written as `~x23`, and so is a `~` that would be taken for such an escape.
 */
const CODES = '09|0A|0D|20|23|25|3F|7E'
const NEEDS_ESCAPE = new RegExp(`[#?%\\t\\n\\r]| $|~(?=x(?:${CODES}))`, 'g')
const ESCAPE = new RegExp(`~x(${CODES})`, 'g')

/** The `agent://` address of a path, in a form that every host's `read` takes. */
export function addressOf(agent: Agent, path: string): string {
  const name = agent.name.replace(/[\s#%:<>?@[\]^|]/g, encodeURIComponent)
  return `agent://${name}/${path.replace(NEEDS_ESCAPE, escapeCharacter)}`
}

function escapeCharacter(character: string): string {
  return `~x${Buffer.from(character).toString('hex').toUpperCase()}`
}

function unescapePath(path: string): string {
  return path.replace(ESCAPE, (_, code: string) => Buffer.from(code, 'hex').toString())
}

/** A path or an `agent://` address as a clean path from the top of the tree, which is `''`. */
export function normalizePath(agent: Agent, input: string): string {
  if (input.length > MAX_PATH_CHARS) throw new ToolError('the path is too long to be one')
  const ownAddress = addressOf(agent, '')
  if (input.startsWith('agent://') && !`${input}/`.startsWith(ownAddress)) {
    throw new ToolError(`"${input}" is not yours; your files are under ${ownAddress}`)
  }
  const written = input.startsWith('agent://')
    ? unescapePath(input.slice(ownAddress.length))
    : input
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
