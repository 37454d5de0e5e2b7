import { shorten } from '@agentdir/kit'
import type { ImportFormat } from './character'
import { type ImportNote, noteAbout, type Wording } from './notes'

const NAMES = /\{\{\s*(char|user)\s*\}\}/gi
const ANGLED_NAMES = /<(char|bot|user)>/gi
const CLOSING_TAG = /<\/(?:char|bot|user)>/gi
const MACRO = /\{\{([^{}]*)\}\}/g
const COMMENT = /^(\/\/|comment:|hidden_key:)/i
const CHOICE = /^(?:random|pick)\s*(::?)(.*)$/is
const REVERSE = /^reverse::?(.*)$/is
/** `original` stands for the front end's own prompt, which the host's takes the place of. */
const BLANK = /^(original|trim|noop)$/i

/** ChatLuna's variables and control tags have one brace. */
const CHATLUNA_TAG = /\{(\/?[a-z_][^{}\n]*)\}/gi
/** Two braces are a literal one. Single ones are matched too, to tell which `}}` closes a `{{`. */
const CHATLUNA_TOKEN = RegExp(`${CHATLUNA_TAG.source}|[{]{1,2}|[}]+`, 'gi')
const MAX_QUOTED_LENGTH = 40

/** What changes while the agent runs. Written out, it would be wrong tomorrow or for the next member. */
const CHANGING: [RegExp, keyof Wording['changing']][] = [
  [/^(iso)?date$/i, 'date'],
  [/^weekday$/i, 'weekday'],
  [/^((iso)?time$|time_UTC)/i, 'time'],
  [/^(user|sender)_id$/i, 'userId'],
  [/^bot_id$/i, 'botId'],
]

/** Fills in the placeholders of one character's texts, and keeps track of what that changed. */
export class Placeholders {
  namesUser = false
  private hadComments = false
  private readonly kept = new Set<string>()
  private readonly described = new Set<string>()
  private readonly fixed = new Set<string>()

  constructor(
    private readonly format: ImportFormat,
    private readonly names: { readonly char: string; readonly user: string },
    private readonly changing: Wording['changing'],
  ) {}

  resolve(text: string): string {
    const braced = this.format.startsWith('card') ? braceAngledNames(text) : text
    // Names go first, as other macros may have them inside.
    const named = braced.replace(NAMES, (_, who: string) =>
      this.nameOf(who.toLowerCase() === 'user' ? 'user' : 'char'),
    )
    const resolved =
      this.format === 'chatluna'
        ? this.expandTemplate(named)
        : named.replace(MACRO, (whole, macro: string) => this.expandMacro(whole, macro.trim()))
    return resolved.trim()
  }

  notes(): ImportNote[] {
    const notes = [
      ...noteAbout('placeholders-kept', this.kept),
      ...noteAbout('placeholders-described', this.described),
      ...noteAbout('placeholders-fixed', this.fixed),
    ]
    if (this.namesUser) notes.push({ code: 'user', params: { user: this.names.user } })
    if (this.hadComments) notes.push({ code: 'comments' })
    return notes
  }

  private nameOf(who: 'char' | 'user'): string {
    if (who === 'user') this.namesUser = true
    return this.names[who]
  }

  private expandMacro(whole: string, macro: string): string {
    if (BLANK.test(macro)) return ''
    if (/^newline$/i.test(macro)) return '\n'
    if (COMMENT.test(macro)) {
      this.hadComments = true
      return ''
    }
    const [, reversed] = REVERSE.exec(macro) ?? []
    if (reversed !== undefined) return [...reversed].reverse().join('')

    const [, colons, options] = CHOICE.exec(macro) ?? []
    if (options === undefined) return this.describe(whole, macro)
    this.fixed.add(quote(whole))
    const separator = colons === '::' && options.includes('::') ? '::' : /(?<!\\),/
    const [first = ''] = options.split(separator)
    return first.replaceAll('\\,', ',').trim()
  }

  private expandTemplate(text: string): string {
    const opened: string[] = []
    return text.replace(CHATLUNA_TOKEN, (token, tag?: string) => {
      if (tag !== undefined) return this.expandTag(token, tag)
      if (token.startsWith('}')) return closeBraces(token.length, opened)
      opened.push(token)
      return '{'
    })
  }

  private expandTag(whole: string, tag: string): string {
    if (tag === 'name') return this.nameOf('char')
    if (tag === 'user' || tag === 'sender') return this.nameOf('user')
    return this.describe(whole, tag.trim())
  }

  /** Words that point the model to what each request tells it, or else the placeholder itself. */
  private describe(placeholder: string, name: string): string {
    const [, what] = CHANGING.find(([pattern]) => pattern.test(name)) ?? []
    const list = what ? this.described : this.kept
    list.add(quote(placeholder))
    return what ? this.changing[what] : placeholder
  }
}

/** Older cards write `<USER>` for `{{user}}`. Before a closing tag, it is markup and stays. */
function braceAngledNames(text: string): string {
  const lastClosed = new Map<string, number>()
  for (const { 0: tag, index } of text.matchAll(CLOSING_TAG))
    lastClosed.set(tag.toLowerCase(), index)
  return text.replace(ANGLED_NAMES, (whole, written: string, at: number) => {
    const name = written.toLowerCase()
    if (at < (lastClosed.get(`</${name}>`) ?? 0)) return whole
    return name === 'user' ? '{{user}}' : '{{char}}'
  })
}

/** What a run of `count` closing braces stands for. Each takes its opening off `opened`. */
function closeBraces(count: number, opened: string[]): string {
  let closed = ''
  for (let used = 0; used < count; used += opened.pop()?.length ?? 1) closed += '}'
  return closed
}

function quote(text: string): string {
  return shorten(text, MAX_QUOTED_LENGTH)
}
