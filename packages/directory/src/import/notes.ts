import { translator, withoutControls } from '@agentdir/kit'
import { enUS } from './locales/en-US'
import { zhCN } from './locales/zh-CN'

const translate = translator(enUS, zhCN, 'notes')

/** A fact about an import, in no language yet. Plain data that survives JSON. */
export interface ImportNote {
  readonly code: keyof typeof enUS.notes
  readonly params?: Readonly<Record<string, string | number>>
}

/** The words that an import adds to the agent's own files. */
export type Wording = typeof enUS.wording

/** Thrown for a file that cannot be imported. Its message is in English. */
export class ImportError extends Error {
  constructor(readonly note: ImportNote) {
    super(localizeImportNote(note, 'en-US'))
  }
}

/** One line, in Chinese for any `zh` locale and in English for all others. */
export function localizeImportNote({ code, params }: ImportNote, locale: string): string {
  return withoutControls(translate(locale, code, params))
}

/** A note that names `items`, or no note if there are none. */
export function noteAbout(code: ImportNote['code'], items: Iterable<string>): ImportNote[] {
  const list = [...new Set(items)].join(', ')
  return list ? [{ code, params: { list } }] : []
}

/** Follows the language of the character, since a model tends to answer in that of its prompt. */
export function wordingFor(text: string): Wording {
  const hanCharacters = text.match(/\p{Script=Han}/gu)?.length ?? 0
  const latinWords = text.match(/[a-z]+/gi)?.length ?? 0
  return hanCharacters > latinWords ? zhCN.wording : enUS.wording
}
