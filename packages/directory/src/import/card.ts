import { isRecord } from '@agentdir/kit'
import { DEFAULT_RULES } from '../lore/entry'
import type { Character, ImportFormat, LoreEntry, Part } from './character'
import { Fields } from './fields'
import type { ImportNote } from './notes'

const FORMATS = new Map<string, ImportFormat>([
  ['chara_card_v2', 'card-v2'],
  ['chara_card_v3', 'card-v3'],
])
const NEWEST_VERSION = 3

/** A name and a description alone would make a card of any package.json. */
const TELLTALE_FIELDS = ['personality', 'scenario', 'first_mes', 'mes_example']
const CREDITS = ['creator', 'character_version', 'source', 'tags']

/** What SillyTavern writes beside `data`: copies for older readers, and its own bookkeeping. */
const COPIES = ['name', 'description', ...TELLTALE_FIELDS, 'creatorcomment', 'tags']
const BOOKKEEPING = ['avatar', 'chat', 'create_date', 'fav']

const DECORATOR = /^@@.*\n?/gm
const BOOK_RULES = ['scan_depth', 'token_budget', 'recursive_scanning', 'extensions']
const ENTRY_RULES = ['id', 'priority', 'position', 'use_regex', 'probability']
/** By the numbers of SillyTavern's `selectiveLogic`. */
const LOGICS = ['any', 'not_all', 'none', 'all'] as const

/** Reads a character card of version 1, 2 or 3. Undefined for anything else. */
export function readCard(root: Fields): Character | undefined {
  const declared = FORMATS.get(root.text('spec'))
  if (!declared && !TELLTALE_FIELDS.some((key) => root.has(key))) return undefined

  const card = root.has('data') ? root.child('data') : root
  if (card !== root) root.ignore(...COPIES.filter((key) => card.has(key)), 'creatorcomment')
  root.ignore(...BOOKKEEPING)

  const version = root.text('spec_version')
  const dropped: ImportNote[] = []
  if (Number(version) > NEWEST_VERSION) dropped.push({ code: 'newer-version', params: { version } })

  return {
    format: declared ?? 'card-v1',
    name: card.text('name'),
    nickname: card.text('nickname'),
    parts: readParts(card),
    lore: readBook(card.child('character_book')),
    about: readAbout(card),
    dropped,
  }
}

function readParts(card: Fields): Part[] {
  const characterNote = card.child('extensions').child('depth_prompt')
  characterNote.ignore('depth', 'role')
  const conversations = card.text('mes_example').split(/<START>/i)
  const examples = conversations.map((text) => text.trim()).filter(Boolean)
  return [
    { kind: 'system', text: card.text('system_prompt') },
    { kind: 'description', text: card.text('description') },
    { kind: 'personality', text: card.text('personality') },
    { kind: 'scenario', text: card.text('scenario') },
    { kind: 'greeting', text: card.text('first_mes') },
    { kind: 'examples', text: examples.join('\n\n---\n\n') },
    { kind: 'standing', text: card.text('post_history_instructions') },
    { kind: 'standing', text: characterNote.text('prompt') },
  ]
}

function readBook(book: Fields): LoreEntry[] {
  book.ignore('name', ...BOOK_RULES)
  return book.mappings('entries').map(readEntry)
}

function readEntry(entry: Fields): LoreEntry {
  entry.ignore(...ENTRY_RULES)
  const content = entry.text('content')
  const decorators = content.match(DECORATOR)?.map((line) => line.trim()) ?? []
  const isForced = decorators.includes('@@activate')
  const isBarred = decorators.includes('@@dont_activate') && !isForced
  const [name, comment] = [entry.text('name'), entry.text('comment')]
  // Apart from the entry, since its many other rules are reported in one note.
  const written = entry.take('extensions')
  const extensions = new Fields(isRecord(written) ? written : {})
  const logic = entry.number('selectiveLogic') ?? extensions.number('selectiveLogic')
  const secondaryKeys = entry.texts('secondary_keys').filter(Boolean)
  return {
    title: name || comment,
    keys: entry.texts('keys').filter(Boolean),
    secondaryKeys: entry.take('selective') === false ? [] : secondaryKeys,
    secondaryLogic: LOGICS[logic ?? 0] ?? 'any',
    caseSensitive: [entry, extensions].map((it) => it.take('case_sensitive')).includes(true),
    order: entry.number('insertion_order') ?? DEFAULT_RULES.order,
    text: content.replace(DECORATOR, '').trim(),
    constant: entry.take('constant') === true || isForced,
    enabled: entry.take('enabled') !== false && !isBarred,
  }
}

function readAbout(card: Fields): string {
  const credits = CREDITS.flatMap((key) => {
    const value = card.texts(key).join(', ')
    return value ? [`- ${key}: ${value}`] : []
  })
  return [credits.join('\n'), card.text('creator_notes')].filter(Boolean).join('\n\n')
}
