import { problemsOf } from '../diagnostics'
import type { Block } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import { readSettings, type Setting } from '../settings/env'
import type { Section } from '../settings/section'

export interface HttpSettings {
  readonly http: readonly HttpHost[]
}

export interface HttpHost {
  /** Lower case and punycode, as `URL` writes it, with a port only if one was given. */
  readonly host: string
  readonly headers: Readonly<Record<string, Setting>>
}

const EXAMPLE_HOST = 'api.example.com'
const HOST_NAME = /^([\w-]+(\.[\w-]+)*\.?|\[[\da-f:]+\])$/
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/
const HEADER_VALUE = /^[\t\x20-\x7e\xa0-\xff]*$/

const texts = {
  enUS: {
    'http.bad-host':
      '"{name}" is not a host. Give only its name, and a port if needed, as in `http "{example}"`.',
    'http.wildcard':
      '"{name}" has a wildcard, which a host cannot have. Write one block for each host, as in `http "{example}"`.',
    'http.bad-header':
      '"{name}" cannot name a header. Use English letters, digits and -, as in "X-Api-Key".',
    'http.bad-header-value':
      'The header "{name}" holds a line break or a character that HTTP cannot send. Remove or percent-encode it.',
    'http.host-header': 'The Host header comes from the address, and cannot be set. Remove it.',
  },
  zhCN: {
    'http.bad-host': '“{name}”不是主机名。请只写主机名，需要时加上端口，例如 `http "{example}"`。',
    'http.wildcard':
      '“{name}”含有通配符，主机名不支持通配符。请为每个主机各写一个块，例如 `http "{example}"`。',
    'http.bad-header': '“{name}”不能用作请求头的名称。请使用英文字母、数字和 -，例如 "X-Api-Key"。',
    'http.bad-header-value':
      '请求头“{name}”含有换行或 HTTP 无法发送的字符。请删除，或改用百分号编码。',
    'http.host-header': 'Host 请求头由地址决定，不能设置。请删除。',
  },
}
const problem = problemsOf<typeof texts>()

/** `http "host[:port]" { … }` */
export const http = {
  kind: 'http',
  innerTools: ['http'],
  texts,
  read: async (blocks): Promise<HttpSettings> => ({ http: await blocks.each(readHttpHost) }),
  offers: ({ http }) => (http.length > 0 ? ['http'] : []),
} as const satisfies Block<HttpSettings>

function readHttpHost({ name, section }: Declaration): HttpHost | undefined {
  const headers = readHeaders(section)
  const host = parseHost(name)
  if (host !== undefined) return { host, headers }

  const code = name.includes('*') ? 'http.wildcard' : 'http.bad-host'
  const example = parseHost(hostWithin(name)) ?? EXAMPLE_HOST
  section.origin.report.refuse(section.origin, problem(code, { name, example }))
  return undefined
}

function parseHost(text: string): string | undefined {
  const address = `http://${text}`
  if (/[\s/\\?#@]/.test(text) || !URL.canParse(address)) return undefined
  const { hostname } = new URL(address)
  if (!HOST_NAME.test(hostname)) return undefined
  // URL would drop port 80, which the author gave on purpose.
  const port = /:(\d+)$/.exec(text)?.[1]
  return port === undefined ? hostname : `${hostname}:${Number(port)}`
}

/** The host that the author of a URL or a wildcard probably wants. */
function hostWithin(label: string): string {
  return label
    .replace(/^\w+:\/\//, '')
    .replace(/[/?#].*/, '')
    .replace(/^\*\./, 'api.')
}

function readHeaders(section: Section): HttpHost['headers'] {
  const headers = readSettings(section, 'headers')
  for (const [name, value] of Object.entries(headers)) {
    const params = { name }
    if (!HEADER_NAME.test(name)) {
      section.refuse('headers', problem('http.bad-header', params))
    } else if (name.toLowerCase() === 'host') {
      section.refuse('headers', problem('http.host-header'))
    } else if (typeof value === 'string' && !HEADER_VALUE.test(value)) {
      section.refuse('headers', problem('http.bad-header-value', params))
    }
  }
  return headers
}
