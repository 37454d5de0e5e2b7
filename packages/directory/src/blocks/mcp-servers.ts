import { problemsOf } from '../diagnostics'
import type { Block } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import { readSetting, readSettings, type Setting, toSetting } from '../settings/env'
import { hasSwallowedBackslash } from '../settings/named-file'
import type { Section } from '../settings/section'
import { splitPatterns } from '../settings/tool-list'
import { MCP_PREFIX, MCP_SEPARATOR } from '../tools'

export interface McpServersSettings {
  readonly mcpServers: readonly McpServer[]
}

/** A `stdio` server runs in the agent's folder. */
export type McpServer = {
  readonly name: string
  readonly toolTimeoutSeconds: number
  /** Patterns of the server's own tool names, to offer to the model too. Absent when none. */
  readonly direct?: readonly string[]
} & (
  | {
      readonly transport: 'stdio'
      readonly command: Setting
      readonly args: readonly Setting[]
      readonly env: Readonly<Record<string, Setting>>
    }
  | {
      readonly transport: 'sse' | 'streamable-http'
      readonly url: Setting
      readonly headers: Readonly<Record<string, Setting>>
    }
)

export const DEFAULT_MCP_TIMEOUT_SECONDS = 60
/** The longest that a timer can wait. */
const MAX_TIMEOUT_SECONDS = Math.floor((2 ** 31 - 1) / 1000)
const SERVER_NAME = /^[\p{L}\p{N}]([\p{L}\p{N}_.-]*[\p{L}\p{N}])?$/u

/** In A3S, `http` is the older transport, HTTP with server-sent events. */
const TRANSPORTS = {
  stdio: 'stdio',
  http: 'sse',
  sse: 'sse',
  'streamable-http': 'streamable-http',
  streamable_http: 'streamable-http',
} as const
const SPELLINGS = Object.keys(TRANSPORTS) as (keyof typeof TRANSPORTS)[]

const texts = {
  enUS: {
    'mcp.bad-name':
      '"{name}" cannot name an MCP server. Use letters and digits, joined by -, . or a single _.',
    'mcp.command-and-url': 'An MCP server has either "command" or "url". Remove one.',
    'mcp.bad-url': '"url" must be a whole address that starts with http:// or https://.',
  },
  zhCN: {
    'mcp.bad-name':
      '“{name}”不能用作 MCP 服务的名称。请使用文字和数字，中间可用 -、. 或单个 _ 连接。',
    'mcp.command-and-url': 'MCP 服务只能有“command”或“url”之一，请删除一个。',
    'mcp.bad-url': '“url”必须是以 http:// 或 https:// 开头的完整地址。',
  },
}
const problem = problemsOf<typeof texts>()

/** `mcp_servers "name" { … }` */
export const mcpServers = {
  kind: 'mcp_servers',
  otherSpellings: ['mcp_server', 'mcpServers'],
  texts,
  read: async (blocks): Promise<McpServersSettings> => ({
    mcpServers: await blocks.each(readMcpServer),
  }),
  offers: (_, blocks) => blocks.names().map((name) => MCP_PREFIX + name),
} as const satisfies Block<McpServersSettings>

function readMcpServer({ name, section }: Declaration): McpServer | undefined {
  const { origin } = section
  if (!SERVER_NAME.test(name) || name.includes(MCP_SEPARATOR)) {
    origin.report.refuse(origin, problem('mcp.bad-name', { name }))
  }
  const toolTimeoutSeconds =
    section.integer('tool_timeout_secs', 1, MAX_TIMEOUT_SECONDS) ?? DEFAULT_MCP_TIMEOUT_SECONDS
  const direct = readDirect(section, name)
  const common = { name, toolTimeoutSeconds, ...(direct.length > 0 && { direct }) }

  // The transport may be an object that holds its own settings.
  const nested = typeof section.value('transport') === 'object' && section.section('transport')
  const holderOf = (key: string): Section => (nested && nested.has(key) ? nested : section)
  const transport = nested ? readTransport(nested, 'type') : readTransport(section, 'transport')

  const command = readSetting(holderOf('command'), 'command')
  const args = readArguments(holderOf('args'))
  const env = readSettings(holderOf('env'), 'env')
  const url = readUrl(holderOf('url'))
  const headers = readSettings(holderOf('headers'), 'headers')
  if (nested) nested.finish()

  if (command !== undefined && url !== undefined) {
    return section.refuse('url', problem('mcp.command-and-url'))
  }
  if (transport === undefined) return undefined
  if (transport === 'stdio') {
    holderOf('command').require('command', '"npx"')
    if (typeof command === 'string') hasSwallowedBackslash(holderOf('command'), 'command', command)
    return command ? { ...common, transport, command, args, env } : undefined
  }
  holderOf('url').require('url', '"https://example.com/mcp"')
  return url ? { ...common, transport, url, headers } : undefined
}

/** A tool may also be spelt as scripts and permissions spell it. */
function readDirect(section: Section, server: string): string[] {
  const prefix = MCP_PREFIX + server + MCP_SEPARATOR
  return (section.texts('direct') ?? [])
    .flatMap(splitPatterns)
    .map((tool) => (tool.startsWith(prefix) ? tool.slice(prefix.length) : tool))
}

/** When it is not named, as in the older form, the other settings tell. */
function readTransport(section: Section, key: string): McpServer['transport'] | undefined {
  if (section.has(key)) {
    const spelling = section.choice(key, SPELLINGS)
    return spelling && TRANSPORTS[spelling]
  }
  const url = section.value('url')
  if (url === undefined) return 'stdio'
  return typeof url === 'string' && /\/sse\/?(\?|$)/.test(url) ? 'sse' : 'streamable-http'
}

function readUrl(section: Section): Setting | undefined {
  const url = readSetting(section, 'url')
  if (typeof url !== 'string' || (/^https?:\/\//i.test(url) && URL.canParse(url))) return url
  return section.refuse('url', problem('mcp.bad-url'))
}

function readArguments(section: Section): Setting[] {
  return (section.list('args') ?? []).flatMap((item) => toSetting(section, 'args', item) ?? [])
}
