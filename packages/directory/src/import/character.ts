import type { LoreRules } from '../lore/entry'
import type { ImportNote } from './notes'

export type ImportFormat = 'card-v1' | 'card-v2' | 'card-v3' | 'chatluna' | 'astrbot'

export type PartKind =
  'system' | 'description' | 'personality' | 'scenario' | 'standing' | 'greeting' | 'examples'

export interface Part {
  readonly kind: PartKind
  readonly text: string
}

export interface LoreEntry extends LoreRules {
  readonly title: string
  readonly text: string
}

/** What every format is read into. Its texts still hold their placeholders. */
export interface Character {
  readonly format: ImportFormat
  /** Empty where the file gives none. */
  readonly name: string
  /** What `{{char}}` stands for, if that is not the name. */
  readonly nickname?: string
  readonly otherNames?: readonly string[]
  readonly parts: readonly Part[]
  readonly lore: readonly LoreEntry[]
  /** The creator's credits and notes, which are for people and must stay out of prompts. */
  readonly about?: string
  readonly dropped: readonly ImportNote[]
}

/** One line of an example conversation, spelt as cards spell it. */
export function dialogueLine(speaker: 'user' | 'char', text: string): string {
  return text && `{{${speaker}}}: ${text}`
}
