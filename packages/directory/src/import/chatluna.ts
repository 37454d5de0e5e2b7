import { DEFAULT_RULES } from '../lore/entry'
import { type Character, dialogueLine, type LoreEntry, type Part, type PartKind } from './character'
import type { Fields } from './fields'
import { noteAbout } from './notes'

const KINDS = new Map<string, PartKind>([
  ['description', 'description'],
  ['personality', 'personality'],
  ['scenario', 'scenario'],
  ['first_message', 'greeting'],
])
const SPEAKERS = new Map<string, 'user' | 'char'>([
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'char'],
  ['ai', 'char'],
  ['model', 'char'],
])
const LORE_RULES = [
  ...['scanDepth', 'tokenLimit', 'recursiveScan', 'maxRecursionDepth'],
  ...['insertPosition', 'matchWholeWord'],
]

/** Where `format_user_prompt` has the member's message. */
const MESSAGE = /\{(?:prompt|input)\}[。.]?/
const CLAUSE_END = /(?<=[\n。！？，；]|[.!?,;] )/
const SENDER = /\{(?:sender|user)(?:_id)?\}/g
const MAX_LEAD_CHARS = 20

/** The markup that chatluna-character asks of the model, and takes out of its replies. */
const REPLY_TAG = /(?<=<)(status|think|output|message_part|message|sticker)(?=[\s>])/g

/** Reads a ChatLuna preset. Undefined for anything else. */
export function readChatLuna(preset: Fields): Character | undefined {
  const hasPrompt = preset.has('prompts') || preset.has('format_user_prompt')
  if (!preset.has('keywords') || !hasPrompt) return undefined
  preset.ignore('version')
  const [name = '', ...otherNames] = preset.texts('keywords').filter(Boolean)
  const note = preset.child('authors_note')
  note.ignore('insertPosition', 'insertDepth', 'insertFrequency')

  const prompts = preset.mappings('prompts').map(readPrompt)
  const frame = preset.text('format_user_prompt')
  const hasPersona = prompts.some(({ kind, text }) => text && kind !== 'examples')
  const persona = personaIn(frame)
  prompts.push({ kind: hasPersona ? 'standing' : 'system', text: persona })
  const hasDialogue = prompts.some(({ kind }) => kind === 'examples')
  // In ChatLuna the name is a setting of the plugin, so the first keyword is only a guess at it.
  const usesName = prompts.some(({ text }) => text.includes('{name}'))
  return {
    format: 'chatluna',
    name,
    otherNames,
    parts: [...prompts, { kind: 'standing', text: note.text('content') }],
    lore: preset.mappings('world_lores').map(readLore),
    dropped: [
      ...(frame && !persona ? noteAbout('fields', ['format_user_prompt']) : []),
      ...(persona ? [{ code: 'user-prompt' } as const] : []),
      ...noteAbout('name', usesName ? [name] : []),
      ...(hasDialogue ? [{ code: 'dialogue' } as const] : []),
    ],
  }
}

/**
 * Reads a preset of the chatluna-character plugin. Undefined for anything else.
 * `input` is left out, as it frames the plugin's own history, status and reply format.
 */
export function readChatLunaCharacter(preset: Fields): Character | undefined {
  if (!preset.has('system') || !(preset.has('nick_name') || preset.has('input'))) return undefined
  // `name` only labels the preset. The bot answers to the nicknames.
  const title = preset.text('name')
  const [name = title, ...otherNames] = preset.texts('nick_name').filter(Boolean)
  const isTitleLost = title !== '' && ![name, ...otherNames].includes(title)
  const text = preset.text('system')
  return {
    format: 'chatluna',
    name,
    otherNames,
    parts: [{ kind: 'system', text }],
    lore: [],
    dropped: [
      ...noteAbout('preset-name', isTitleLost ? [title] : []),
      ...noteAbout('reply-format', text.match(REPLY_TAG) ?? []),
    ],
  }
}

/** What the frame around each message says, without the message and the "Bob says:" before it. */
function personaIn(frame: string): string {
  const clauses = frame.split(CLAUSE_END).map((clause) => {
    const [lead = '', ...after] = clause.split(MESSAGE)
    if (after.length === 0) return clause
    const words = lead.replace(SENDER, '')
    const onlyLeads = words.length <= MAX_LEAD_CHARS && (words !== lead || /[:：] ?$/.test(lead))
    return (onlyLeads ? '' : lead) + after.join('')
  })
  const text = clauses.join('').trim()
  return /\p{L}/u.test(text) ? text : ''
}

function readPrompt(prompt: Fields): Part {
  const text = prompt.text('content')
  const kind = KINDS.get(prompt.text('type'))
  const speaker = SPEAKERS.get(prompt.text('role').toLowerCase())
  if (kind || !speaker) return { kind: kind ?? 'system', text }
  return { kind: 'examples', text: dialogueLine(speaker, text) }
}

/** An item without content holds the lorebook's settings, and is later skipped as empty. */
function readLore(entry: Fields): LoreEntry {
  entry.ignore(...LORE_RULES)
  return {
    ...DEFAULT_RULES,
    title: '',
    caseSensitive: entry.take('caseSensitive') === true,
    order: entry.number('order') ?? DEFAULT_RULES.order,
    keys: entry.texts('keywords').filter(Boolean),
    text: entry.text('content'),
    constant: entry.take('constant') === true,
    enabled: entry.take('enabled') !== false,
  }
}
