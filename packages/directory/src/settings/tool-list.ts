import type { CommonCode } from '../diagnostics'
import { nearest } from '../nearest'
import { isAvailable, serverOf } from '../tools'
import type { Surroundings } from './block'
import type { Section } from './section'

/** The inner tools that an agent has only once it asks for something for them to reach. */
const NOT_ASKED_FOR = new Map<string, CommonCode>([
  ['http', 'setting.no-hosts'],
  ['command', 'setting.no-commands'],
])

/**
 * A list of tool patterns. One that matches nothing is only a warning, since directories written
 * for A3S name tools, such as bash, that we do not have.
 */
export function readToolList(
  section: Section,
  key: string,
  { withTools }: Surroundings,
): string[] | undefined {
  const patterns = section.texts(key)?.flatMap(splitPatterns)
  withTools(({ offered }) => {
    for (const tool of patterns?.filter((pattern) => !isAvailable(pattern, offered)) ?? []) {
      const code = NOT_ASKED_FOR.get(tool.toLowerCase())
      const suggestion = code ? undefined : nearestTool(tool, [...offered, ...NOT_ASKED_FOR.keys()])
      section.warn(key, { code: code ?? 'setting.unknown-tool', params: { tool }, suggestion })
    }
  })
  return patterns
}

/** `"read, grep"` is two. */
export function splitPatterns(text: string): string[] {
  return text
    .split(/[,，、]/)
    .map((pattern) => pattern.trim())
    .filter(Boolean)
}

/** The pattern as it was probably meant. Of an MCP tool, only the server's name is known. */
export function nearestTool(pattern: string, tools: readonly string[]): string | undefined {
  const server = serverOf(pattern)
  const meant = nearest(server, tools)
  return meant && meant + pattern.slice(server.length)
}
