import type { Setting } from '@agentdir/directory'
import { type GrantRequest, variablesOf } from './requests'

/** A request spelt out in full, for the person who decides on it. */
export interface ShownRequest {
  /** A `program` is an MCP server that runs on this machine, and `mcp` one that runs elsewhere. */
  kind: GrantRequest['kind'] | 'program'
  name: string
  /** A program's command line, or a remote server's address. */
  target?: string
  /** The headers that are sent, or a program's environment, a line each. */
  lines: string[]
  /** The names that it reads with `env()`. */
  variables: string[]
}

const PLAIN = /^[\w@%+=:,./-]+$/
/** What would hide text, or show it in another order. */
const INVISIBLE = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu

export function showRequest(request: GrantRequest): ShownRequest {
  const shown = { name: request.name, variables: [...new Set(variablesOf(request))] }
  if (request.kind === 'http') {
    return { ...shown, kind: 'http', lines: linesOf(request.detail.headers, ': ') }
  }
  if (request.kind !== 'mcp') return { ...shown, kind: request.kind, lines: [] }

  const server = request.detail
  if (server.transport !== 'stdio') {
    return {
      ...shown,
      kind: 'mcp',
      target: spell(server.url),
      lines: linesOf(server.headers, ': '),
    }
  }
  const target = [server.command, ...server.args].map(spell).join(' ')
  return { ...shown, kind: 'program', target, lines: linesOf(server.env, '=') }
}

function linesOf(settings: Readonly<Record<string, Setting>>, separator: string): string[] {
  return Object.entries(settings).map(([name, value]) => spell(name) + separator + spell(value))
}

/** Quoted unless it is one plain word, so that it is clear where each argument ends. */
function spell(setting: Setting): string {
  if (typeof setting !== 'string') return `env(${spell(setting.env)})`
  if (PLAIN.test(setting)) return setting
  const escape = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`
  return JSON.stringify(setting).replace(INVISIBLE, escape)
}
