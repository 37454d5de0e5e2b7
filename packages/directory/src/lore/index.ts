import type { LoreLimits } from '../blocks/knowledge'
import { asProblem, type Problem, type Report } from '../diagnostics'
import { mapInBatches, readStart, readText } from '../folder/read'
import type { AgentFile, Folder } from '../folder/scan'
import { type Markdown, parseMarkdown } from '../front-matter'
import type { Repair } from '../front-matter/fields'
import { formatSize, LIMITS } from '../limits'
import { FIELDS, type Lore, readEntry } from './entry'

export const KNOWLEDGE_FILE = /^knowledge\/.+\.(md|markdown|mdx|txt|text)$/i

/** A file without such a line is not worth decoding. A full-width colon is read as `?`. */
const LORE_FIELD = /^[ \t{"'?]{0,8}(keys?|constant)["' ]{0,8}[:?]/im
const TELLING_KEYS = ['keys', 'constant']

/** Reads the knowledge files that have `keys`. A fault is a warning, and leaves a plain document. */
export async function loadLore(
  folder: Folder,
  limits: LoreLimits,
  report: Report,
): Promise<Lore[]> {
  const documents = folder.files.filter(({ path }) => KNOWLEDGE_FILE.test(path))
  const found = await mapInBatches(documents, async (file) =>
    (await mayBeLore(folder, file)) ? [file] : [],
  )

  const entries: Lore[] = []
  let room = LIMITS.loreTotalBytes
  let constantRoom = LIMITS.instructionsBytes
  for (const { path: file, size } of found.flat()) {
    const warn = (problem: Problem, line?: number): void => report.warn({ file, line }, problem)
    if (size > room) {
      warn({ code: 'lore.too-much', params: { limit: formatSize(LIMITS.loreTotalBytes) } })
      continue
    }
    const entry = await loadEntry(folder, file, warn)
    if (!entry) continue
    room -= size

    const { enabled, constant, tokens, text } = entry
    if (enabled && constant && Buffer.byteLength(text) > constantRoom) {
      warn({ code: 'lore.constant', params: { limit: formatSize(LIMITS.instructionsBytes) } })
      continue
    }
    if (enabled && constant) constantRoom -= Buffer.byteLength(text)
    else if (enabled && tokens > limits.loreTokens) {
      warn({ code: 'lore.too-long', params: { tokens, limit: limits.loreTokens } })
    }
    entries.push(entry)
  }
  return entries
}

/** The names are ASCII in every encoding, once UTF-16's zeros are gone. */
async function mayBeLore({ root }: Folder, { path, size }: AgentFile): Promise<boolean> {
  // The search index reports a file that cannot be read.
  const start = await readStart(root, path, Math.min(size, LIMITS.frontMatterBytes)).catch(() => [])
  const bytes = Buffer.from(start).toString('latin1').replaceAll('\0', '')
  return LORE_FIELD.test(bytes.replace(/[^\t\r\n -~]+/g, '?'))
}

async function loadEntry(
  { root }: Folder,
  file: string,
  warn: (problem: Problem, line?: number) => void,
): Promise<Lore | undefined> {
  try {
    const markdown = parseMarkdown(await readText(root, file, LIMITS.loreBytes), TELLING_KEYS)
    const { fields, repairs, body } = markdown
    if (!TELLING_KEYS.some((key) => fields.has(key))) {
      // As SillyTavern's lorebooks have it.
      const slip = fields.get('key')
      if (slip)
        warn({ code: 'setting.unknown', params: { key: 'key' }, suggestion: 'keys' }, slip.line)
      return undefined
    }

    const entry = readEntry(file, markdown, warn)
    for (const repair of repairs) warn(showingKeys(repair, markdown, entry), repair.line)
    if (!entry.enabled) return entry
    if (!body) warn({ code: 'lore.no-text' })
    else if (entry.constant || entry.keys.length > 0) return entry
    else if (fields.has('keys')) warn({ code: 'lore.no-keys' }, fields.get('keys')?.line)
  } catch (error) {
    const { problem, line } = asProblem(error)
    warn(problem, line)
  }
  return undefined
}

/** The usual advice is to quote the text, which would make a broken list one key for good. */
function showingKeys({ problem, line }: Repair, { fields }: Markdown, entry: Lore): Problem {
  const rules = ['keys', 'secondaryKeys'] as const
  const rule = rules.find((it) => fields.get(FIELDS[it])?.line === line)
  if (!rule || problem.code !== 'front-matter.repaired') return problem
  return { code: 'lore.repaired', params: { key: FIELDS[rule], keys: JSON.stringify(entry[rule]) } }
}
