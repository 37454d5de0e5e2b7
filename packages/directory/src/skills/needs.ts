import type { Report } from '../diagnostics'
import type { Markdown } from '../front-matter'
import { nearest } from '../nearest'
import { isAvailable, serverOf } from '../tools'

/** Skills written for coding assistants assume programs that a chat agent cannot run. */
const PROGRAMS = [
  {
    code: 'skill.needs-python',
    toolNames: /^python3?$/i,
    signs: [
      /^\s*```\s*py(thon)?\b/i,
      /\bpython3? (-[mc]\b|\S+\.py\b)/,
      /\b(pip3? install|uv run) /,
      /\bscripts\/[\w-]+\.py\b/,
      /^compatibility:.*\bpython\b/i,
    ],
  },
  {
    code: 'skill.needs-shell',
    toolNames: /^(bash|shell|powershell)$/i,
    signs: [
      /^\s*```\s*(bash|sh|zsh|shell|console|powershell|pwsh|bat|cmd)\b/i,
      /`(npx|npm|curl|git|bash|sh) /,
      /\bscripts\/[\w-]+\.(sh|ps1|bat)\b/,
      // OpenClaw's metadata.requires.bins
      /\bbins"?:/,
    ],
  },
] as const

const MCP_TOOL = /\bmcp__[\w-]+/g
/** Signs are looked for in this much of each line, which keeps the search linear. */
const MAX_LINE_LENGTH = 2000

/** Warns, once for each, of what a skill counts on and the agent lacks. */
export function warnOfNeeds(
  skill: { file: string; text: string; markdown: Markdown },
  offered: readonly string[],
  report: Report,
): void {
  const { file, text, markdown } = skill
  const lines = text.split('\n').map((line) => line.slice(0, MAX_LINE_LENGTH))
  const wanted = wantedTools(markdown, lines)

  for (const { code, toolNames, signs } of PROGRAMS) {
    const askedFor = [...wanted].find(([tool]) => toolNames.test(tool))?.[1]
    const line = askedFor ?? lines.findIndex((line) => signs.some((sign) => sign.test(line))) + 1
    if (line > 0) report.warn({ file, line }, { code })
  }

  for (const [tool, line] of wanted) {
    const isProgram = PROGRAMS.some(({ toolNames }) => toolNames.test(tool))
    if (isProgram || isAvailable(tool, offered)) continue
    const suggestion = nearest(tool, offered)
    report.warn({ file, line }, { code: 'skill.needs-tool', params: { tool }, suggestion })
  }
}

/** The tools in `allowed-tools` and the MCP servers named in the text, each with its line. */
function wantedTools({ fields }: Markdown, lines: readonly string[]): Map<string, number> {
  const wanted = new Map<string, number>()
  const want = (tool: string, line: number): void => {
    if (!wanted.has(serverOf(tool))) wanted.set(serverOf(tool), line)
  }

  const field = fields.get('allowed-tools') ?? fields.get('allowed_tools')
  if (field) {
    const listed = [field.value].flat().filter((item) => typeof item === 'string')
    const withoutArguments = [...new Set(listed)].join(' ').replace(/\([^()]*\)/g, ' ')
    for (const tool of withoutArguments.match(/[\p{L}\p{N}_.*-]+/gu) ?? []) want(tool, field.line)
  }
  for (const [index, line] of lines.entries()) {
    for (const tool of line.match(MCP_TOOL) ?? []) want(tool, index + 1)
  }
  return wanted
}
