import type { AclValue } from '../acl/syntax'
import { asProblem, ProblemError, type Report } from '../diagnostics'
import { mapInBatches, readText } from '../folder/read'
import type { Folder } from '../folder/scan'
import { type Markdown, parseMarkdown, textField } from '../front-matter'
import { LIMITS } from '../limits'
import type { Declaration } from './declarations'
import { Section } from './section'

const OLDER_FILE = /^(?<folder>tools|schedules)\/(?!readme\.)(?<stem>[^./][^/]*?)\.md(\.txt)?$/i
const BLOCK_KINDS = { script: 'scripts', mcp: 'mcp_servers' }
/** As many scripts, MCP servers and schedules as there may be. */
const MAX_FILES = 3 * LIMITS.declarations

/** Reads tools/*.md and schedules/*.md as if each were a block of agent.acl. */
export async function loadOlderForms(folder: Folder, report: Report): Promise<Declaration[]> {
  const files = folder.paths.filter((path) => OLDER_FILE.test(path))
  if (files.length > MAX_FILES) {
    const params = { kind: 'tools/*.md, schedules/*.md', limit: MAX_FILES }
    report.refuse({ file: '.' }, { code: 'block.too-many', params })
    return []
  }
  const declarations = await mapInBatches(files, async (file) => {
    try {
      const text = await readText(folder.root, file, LIMITS.olderFormBytes)
      if (!text.trim()) throw new ProblemError({ code: 'file.empty' })
      return declare(file, parseMarkdown(text), report)
    } catch (error) {
      const { problem, line } = asProblem(error)
      report.refuse({ file, line }, problem)
      return undefined
    }
  })
  return declarations.filter((declaration) => declaration !== undefined)
}

function declare(file: string, markdown: Markdown, report: Report): Declaration | undefined {
  const { folder = '', stem = '' } = OLDER_FILE.exec(file)?.groups ?? {}
  const { fields, body, repairs } = markdown
  // Notes, or prompts that agent.acl names, may live in these folders too.
  if (fields.size === 0 && body) {
    report.warn({ file }, { code: 'older.no-front-matter' })
    return undefined
  }
  for (const { line, problem } of repairs) report.warn({ file, line }, problem)

  const sectionOf = (kind: string, wanted: (key: string) => boolean): Section => {
    const attributes = [...fields]
      .filter(([key]) => wanted(key))
      .map(([name, { value, line }]) => ({ name, value: toAclValue(value, line), line, column: 1 }))
    return new Section({ attributes, blocks: [] }, { file, line: 1, kind, report })
  }

  const isSchedule = folder.toLowerCase() === 'schedules'
  const kind = isSchedule ? 'schedules' : readKind(sectionOf('tools', (key) => key === 'kind'))
  if (kind === undefined) return undefined
  const section = sectionOf(kind, (key) => key !== 'kind' && key !== 'name')
  return { name: textField(markdown, 'name') ?? stem, section, body }
}

function readKind(section: Section): string | undefined {
  section.require('kind', '"script"')
  const kind = section.choice('kind', ['script', 'mcp'])
  return kind && BLOCK_KINDS[kind]
}

/** One level is all that these forms use, and YAML's aliases can make more of them endless. */
function toAclValue(value: unknown, line: number): AclValue {
  const scalar = (item: unknown): string | null => (typeof item === 'string' ? item : null)
  if (typeof value !== 'object' || value === null) return scalar(value)
  if (Array.isArray(value)) return { kind: 'list', items: value.map(scalar) }
  const attributes = Object.entries(value).map(([name, item]) => {
    return { name, value: scalar(item), line, column: 1 }
  })
  return { kind: 'object', attributes }
}
