import type { Agent, HttpHost, McpServer, Setting } from '@agentdir/directory'
import { kernelText } from '../locales'
import { type FeatureRequest, featureRequestsOf, isSetting, type Term, termsOf } from './features'

const PLAIN = /^[\w@%+=:,./-]+$/
/** What would hide text, or show it in another order. */
const INVISIBLE = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu

const requestText = kernelText('agentdir.request')

/** One thing outside the sandbox that a directory asks for. */
export type GrantRequest =
  | { kind: 'bridge' | 'command' | 'web'; name: string }
  | { kind: 'http'; name: string; detail: HttpHost }
  | { kind: 'mcp'; name: string; detail: McpServer }
  | FeatureRequest

export function requestsOf(agent: Agent): GrantRequest[] {
  const { uses, http, mcpServers, web } = agent
  return [
    ...uses.bridges.map((name): GrantRequest => ({ kind: 'bridge', name })),
    ...uses.commands.map((name): GrantRequest => ({ kind: 'command', name })),
    ...http.map((detail): GrantRequest => ({ kind: 'http', name: detail.host, detail })),
    ...mcpServers.map((detail): GrantRequest => ({ kind: 'mcp', name: detail.name, detail })),
    ...(web ? [{ kind: 'web', name: 'links' } as const] : []),
    ...featureRequestsOf(agent),
  ]
}

/** The environment variables whose values a request would be given. */
export function variablesOf(request: GrantRequest): string[] {
  return settingsOf(request).flatMap((setting) => (typeof setting === 'string' ? [] : setting.env))
}

function settingsOf(request: GrantRequest): Setting[] {
  if ('terms' in request) return termsOf(request).flatMap(([, it]) => (isSetting(it) ? it : []))
  if (request.kind === 'http') return Object.values(request.detail.headers)
  if (request.kind !== 'mcp') return []
  const server = request.detail
  if (server.transport !== 'stdio') return [server.url, ...Object.values(server.headers)]
  return [server.command, ...server.args, ...Object.values(server.env)]
}

/** What fills the message `agentdir.request.<kind>`. A server that runs here is a `program`. */
export function summaryOf(
  request: GrantRequest,
): Record<string, string> & Record<'kind' | 'name' | 'target' | 'variables', string> {
  const terms = 'terms' in request ? termsOf(request) : []
  const isProgram = request.kind === 'mcp' && request.detail.transport === 'stdio'
  return {
    kind: isProgram ? 'program' : request.kind,
    name: request.name,
    target: request.kind === 'mcp' ? targetOf(request.detail) : '',
    variables: variablesOf(request).join(', '),
    ...Object.fromEntries(terms.map(([key, term]) => [key, spellTerm(withoutPath(term))])),
  }
}

/** What a request would allow, in plain words. */
export function requestLine(request: GrantRequest, locale: string): string {
  const summary = summaryOf(request)
  const variables = summary.variables && requestText(locale, 'variables', summary)
  return requestText(locale, summary.kind, summary) + variables
}

/** People put keys into a URL's path and query, and a summary may be posted in a group. */
function withoutPath(term: Term): Term {
  const isUrl = typeof term === 'string' && /^https?:/i.test(term) && URL.canParse(term)
  return isUrl ? new URL(term).origin : term
}

/** Of a URL only the origin, since people put keys into the rest. */
function targetOf(server: McpServer): string {
  const show = (setting: Setting): string =>
    typeof setting === 'string' ? setting : `$${setting.env}`
  if (server.transport === 'stdio') return [server.command, ...server.args].map(show).join(' ')
  return typeof server.url === 'string' ? new URL(server.url).origin : show(server.url)
}

/** A request spelt out in full, for the person who decides on it. */
export interface ShownRequest {
  /** A `program` is an MCP server that runs on this machine, and `mcp` one that runs elsewhere. */
  kind: GrantRequest['kind'] | 'program'
  name: string
  /** A program's command line, or a remote server's address. */
  target?: string
  /** What it would allow, by locale. Only a feature's request has this. */
  title?: Record<'en-US' | 'zh-CN', string>
  /** The headers that are sent, a program's environment or a feature's terms, a line each. */
  lines: string[]
  /** The names that it reads with `env()`. */
  variables: string[]
}

export function showRequest(request: GrantRequest): ShownRequest {
  const shown = { name: request.name, variables: [...new Set(variablesOf(request))] }
  if ('terms' in request) {
    const titleIn = (locale: string): string =>
      requestLine(request, locale).replace(/^- (.)/, (_, first: string) => first.toUpperCase())
    return {
      ...shown,
      kind: request.kind,
      title: { 'en-US': titleIn('en-US'), 'zh-CN': titleIn('zh-CN') },
      lines: termsOf(request).map(([key, term]) => `${key} = ${spellTerm(term)}`),
    }
  }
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

function spellTerm(term: Term): string {
  if (isSetting(term)) return spell(term)
  return typeof term === 'object' ? term.map(spell).join(', ') : String(term)
}

/** Quoted unless it is one plain word, so that it is clear where each argument ends. */
function spell(setting: Setting): string {
  if (typeof setting !== 'string') return `env(${spell(setting.env)})`
  if (PLAIN.test(setting)) return setting
  const escape = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`
  return JSON.stringify(setting).replace(INVISIBLE, escape)
}
