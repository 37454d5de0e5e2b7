import { posix } from 'node:path'
import { type Place, ProblemError, type Report } from '../diagnostics'
import { checkBulk } from '../folder/find'
import { readText } from '../folder/read'
import type { Folder } from '../folder/scan'
import { type Markdown, parseMarkdown, textField } from '../front-matter'
import { LIMITS } from '../limits'
import { nearest } from '../nearest'
import { loadParts } from '../parts'
import { discoverSkills, isNested, SKILL_EXTENSION, skillFolderOf } from './discover'
import { warnOfNeeds } from './needs'

export interface Skill {
  readonly name: string
  readonly description: string
  readonly body: string
  readonly file: string
  /** The skill's own folder; absent for a skill that is a single file. */
  readonly folder?: string
  /** False with `disable-model-invocation`: the skill stays out of the catalogue. */
  readonly listed: boolean
}

/** From the Agent Skills specification. Longer ones load, with a warning. */
const ADVISED_LENGTHS = { name: 64, description: 1024 }

/** The skills in skills/. `tools` is what the agent has, to warn of skills that need more. */
export async function loadSkills(
  folder: Folder,
  tools: readonly string[],
  previous: readonly Skill[],
  report: Report,
): Promise<Skill[]> {
  const files = discoverSkills(folder)
  if (!checkBulk('skills', files, report)) return []

  async function read(file: string): Promise<string> {
    if (!SKILL_EXTENSION.test(file)) throw new ProblemError({ code: 'skill.extension' })
    return readText(folder.root, file, LIMITS.skillBytes)
  }

  function parse(file: string, text: string): Skill {
    const markdown = parseMarkdown(text)
    const skill = toSkill(file, markdown)

    for (const { line, problem } of markdown.repairs) report.warn({ file, line }, problem)
    warnOfFields(skill, markdown, report)
    warnOfNeeds({ file, text, markdown }, tools, report)
    return skill
  }

  return loadParts(files, { read, parse }, previous, report)
}

function toSkill(file: string, markdown: Markdown): Skill {
  const { body, fields } = markdown
  // Hyphens alone are the start of a fence, in a file that is still being written.
  if (!/[^\s-]/.test(body)) {
    throw new ProblemError({ code: fields.size > 0 ? 'skill.no-body' : 'file.empty' })
  }

  const folder = skillFolderOf(file)
  const name = textField(markdown, 'name')?.replace(/\s+/g, ' ')
  // Further down, a file that does not name itself is more likely a skill's reference material.
  if (!name && !folder && isNested(file)) throw new ProblemError({ code: 'skill.no-manifest' })

  return {
    name: name ?? posix.basename(folder ?? file.replace(SKILL_EXTENSION, '')).normalize(),
    description: textField(markdown, 'description') ?? firstLineOf(body),
    body,
    file,
    folder,
    listed: !/^(true|yes|on)$/i.test(textField(markdown, 'disable-model-invocation') ?? ''),
  }
}

function firstLineOf(body: string): string {
  const line = /[^\s#-].*/.exec(body)?.[0] ?? ''
  return line.slice(0, ADVISED_LENGTHS.description).trim()
}

function warnOfFields(skill: Skill, markdown: Markdown, report: Report): void {
  const { file, folder, name } = skill
  const { fields } = markdown
  const placeOf = (key: string): Place => ({ file, line: fields.get(key)?.line ?? 1 })

  for (const key of ['name', 'description'] as const) {
    const limit = ADVISED_LENGTHS[key]
    const misspelt = fields.has(key) ? undefined : nearest(key, fields.keys())
    if (misspelt) {
      const params = { key: misspelt }
      report.warn(placeOf(misspelt), { code: 'setting.unknown', params, suggestion: key })
    }
    if (skill[key].length > limit) {
      report.warn(placeOf(key), { code: 'skill.too-long', params: { key, limit } })
    }
  }

  // A single file with no front matter at all is a style of its own, not an omission.
  if (!textField(markdown, 'description') && (folder || fields.size > 0)) {
    report.warn(placeOf('description'), { code: 'skill.no-description' })
  }
  const folderName = folder && posix.basename(folder)
  if (folderName && folderName.normalize('NFKC') !== name.normalize('NFKC')) {
    report.warn(placeOf('name'), { code: 'skill.other-name', params: { name, folder: folderName } })
  }
}
