// Between what is typed into a box and the value that is saved.
import type { Choice } from 'koishi-plugin-agentdir'
import type { Field } from './fields'

const NUMBER = /^(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d*)?$|^\.\d+$/

/** An empty box is "not set". What is no number is passed on, for core to say what it wants. */
export function valueOf({ control }: Field, typed: string): Choice | undefined {
  const text = typed.trim()
  if (!text) return undefined
  if (control === 'lines') return text.split('\n').flatMap((line) => line.trim() || [])
  // A Chinese input method types wide digits, and 。 for the point.
  const plain = text.normalize('NFKC').replace('。', '.')
  const number = Number(plain.replaceAll(',', ''))
  return control === 'number' && NUMBER.test(plain) && Number.isFinite(number) ? number : text
}

export function textOf(value: Choice | null | undefined): string {
  return Array.isArray(value) ? value.join('\n') : String(value ?? '')
}

/** The file may have it in quotes, and in any case. */
export function isOn(value: Choice | null | undefined): boolean {
  return textOf(value).toLowerCase() === 'true'
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}
