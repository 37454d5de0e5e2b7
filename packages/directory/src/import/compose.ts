import { estimateTokens } from '@agentdir/kit'
import { DEFAULT_LORE_TOKENS, MAX_LORE_TOKENS } from '../blocks/knowledge'
import { formatSize, LIMITS } from '../limits'
import type { Character, LoreEntry, PartKind } from './character'
import { fit, renderSection, type Section } from './fit'
import { frontMatterOf, wordsOfKey } from './lore'
import { label, safeName, settingsFor } from './names'
import { ImportError, type ImportNote, noteAbout, type Wording, wordingFor } from './notes'
import { Placeholders } from './placeholders'

/** Each entry is a file, and a folder may hold only so many. */
const MAX_LORE_ENTRIES = LIMITS.entries / 2

/** In the order of instructions.md. Who the character is matters more than samples of its speech. */
const RANKS: Readonly<Record<PartKind, number>> = {
  system: 0,
  description: 0,
  personality: 0,
  scenario: 0,
  standing: 0,
  greeting: 2,
  examples: 2,
}
const CONSTANT_LORE_RANK = 1

/** The files of an agent, and what they lack of the character. */
export interface Composed {
  readonly files: Record<string, string>
  readonly dropped: ImportNote[]
}

/** Lays a character out as the files of an agent directory. */
export function compose(character: Character): Composed {
  const { format, name, nickname, otherNames = [], about } = character
  const texts = [...character.parts, ...character.lore].map(({ text }) => text)
  const wording = wordingFor(texts.join('\n').replace(/\{\{\w+\}\}/g, ''))
  const char = label(nickname || name)
  const placeholders = new Placeholders(format, { char, user: wording.user }, wording.changing)
  const result: Composed = { files: {}, dropped: [] }

  const parts = placeParts(character, placeholders, wording, result)
  const { constants, longest } = placeLore(character.lore, placeholders, wording, result)
  const sections = [...parts, ...constants]
  // Presets and personas say for themselves who the bot is. A card only describes someone.
  const opening = format.startsWith('card') ? [wording.role(char)] : []
  if (placeholders.namesUser) opening.push(wording.whoIsUser)
  const isSearchable = character.lore.some((it) => it.text && it.enabled && !it.constant)
  placeInstructions(opening, sections, isSearchable, wording, result)

  result.files['agent.acl'] = settingsFor([name, nickname ?? '', ...otherNames])
  if (longest > DEFAULT_LORE_TOKENS) {
    const tokens = Math.min(longest, MAX_LORE_TOKENS)
    result.files['agent.acl'] += `\nknowledge {\n  lore_tokens = ${tokens}\n}\n`
    result.dropped.push({ code: 'lore-budget', params: { tokens } })
  }
  if (about) result.files['README.md'] = `# ${label(name)}\n\n${about}\n`
  result.dropped.push(...placeholders.notes())
  return result
}

function placeParts(
  { parts }: Character,
  placeholders: Placeholders,
  wording: Wording,
  { dropped }: Composed,
): Section[] {
  const sections: Section[] = []
  for (const kind of Object.keys(RANKS) as PartKind[]) {
    const texts = parts.filter((part) => part.kind === kind).map(({ text }) => text)
    const text = placeholders.resolve(texts.filter(Boolean).join('\n\n'))
    if (!text) continue
    sections.push({ title: wording.titles[kind], text, rank: RANKS[kind] })
    if (kind === 'greeting' || kind === 'standing') dropped.push({ code: kind })
  }
  return sections
}

/** Writes entries to knowledge/, but for the constant ones. Gives those, and the longest one's tokens. */
function placeLore(
  lore: readonly LoreEntry[],
  placeholders: Placeholders,
  wording: Wording,
  { files, dropped }: Composed,
): { constants: Section[]; longest: number } {
  const entries = lore.filter(({ text }) => text)
  if (entries.length > MAX_LORE_ENTRIES) {
    const params = { count: entries.length, limit: MAX_LORE_ENTRIES }
    throw new ImportError({ code: 'error.too-much-lore', params })
  }

  const constants: (Section & { order: number })[] = []
  const disabled: string[] = []
  const keyless: string[] = []
  const patterns: string[] = []
  const wordsOf = (keys: readonly string[]): string[] =>
    keys.flatMap((key) => {
      const words = wordsOfKey(key)
      if (words.length === 0) patterns.push(key)
      return words.map((word) => label(placeholders.resolve(word))).filter(Boolean)
    })
  let [count, keyed, longest] = [0, 0, 0]
  for (const [index, entry] of entries.entries()) {
    const { enabled, constant, order } = entry
    const named = entry.title || entry.keys[0] || `${wording.entry} ${index + 1}`
    const title = label(placeholders.resolve(named))
    const text = placeholders.resolve(entry.text)
    if (enabled && constant) {
      constants.push({ title, text, order, rank: CONSTANT_LORE_RANK })
      continue
    }
    const [keys, secondaryKeys] = [wordsOf(entry.keys), wordsOf(entry.secondaryKeys)]
    const document = renderDocument(title, text)
    const isPlain = enabled && keys.length === 0
    const head = isPlain ? '' : frontMatterOf({ ...entry, keys, secondaryKeys })
    files[documentPath('lore', ++count, title)] = head + document
    if (!enabled) disabled.push(title)
    else if (isPlain) keyless.push(title)
    else [keyed, longest] = [keyed + 1, Math.max(longest, estimateTokens(document))]
  }

  if (keyed > 0) dropped.push({ code: 'lore-keyed', params: { count: keyed } })
  if (keyless.length > 0) dropped.push({ code: 'lore-searched', params: { count: keyless.length } })
  if (entries.length > 0) dropped.push({ code: 'lore-rules' })
  dropped.push(...noteAbout('lore-patterns', patterns), ...noteAbout('lore-disabled', disabled))
  return { constants: constants.sort((a, b) => a.order - b.order), longest }
}

function placeInstructions(
  opening: readonly string[],
  sections: readonly Section[],
  isSearchable: boolean,
  wording: Wording,
  { files, dropped }: Composed,
): void {
  const paragraphs = (lines: readonly string[]): string =>
    lines.map((line) => `${line}\n\n`).join('')
  const withSearch = paragraphs([...opening, wording.search])
  const fitted = fit(sections, LIMITS.instructionsBytes - Buffer.byteLength(withSearch))

  const limit = formatSize(LIMITS.instructionsBytes)
  for (const [index, { title, head, rest }] of fitted.filter(({ rest }) => rest).entries()) {
    const file = documentPath('overflow', index + 1, title)
    files[file] = renderDocument(title, rest)
    dropped.push({ code: head ? 'cut' : 'moved', params: { title, limit, file } })
  }

  const hasKnowledge = isSearchable || fitted.some(({ rest }) => rest)
  const body = fitted.map(({ title, head }) => head && renderSection(title, head)).join('')
  const instructions = (hasKnowledge ? withSearch : paragraphs(opening)) + body
  files['instructions.md'] = `${instructions.trimEnd()}\n`
}

/** The number keeps apart titles that are the same, or the same to a file system. */
function documentPath(folder: string, number: number, title: string): string {
  return `knowledge/${folder}/${safeName(`${String(number).padStart(3, '0')} ${title}`)}.md`
}

function renderDocument(title: string, text: string): string {
  return `# ${title}\n\n${text}\n`
}
