import type { Diagnostic } from '@codemirror/lint'
import type { ChangeSpec, Extension, Line, Text } from '@codemirror/state'
import { Decoration, EditorView } from '@codemirror/view'
import type { FileListing } from 'koishi-plugin-agentdir'

export type Problem = FileListing['diagnostics'][number]

const DIFFERS = Decoration.line({ class: 'cm-differs' })

/** The nearest line that there is. */
export function lineAt(doc: Text, number: number): Line {
  return doc.line(Math.min(Math.max(Math.trunc(number) || 1, 1), doc.lines))
}

export function toMarks(doc: Text, problems: Problem[]): Diagnostic[] {
  return problems.map(({ line = 1, severity, message }) => {
    const { from, to, text } = lineAt(doc, line)
    return { from: from + text.length - text.trimStart().length, to, severity, message }
  })
}

/** Tints the lines that the `other` version does not have. */
export function markLinesNotIn(other: string): Extension {
  const shared = new Set(other.split('\n'))
  return EditorView.decorations.compute(['doc'], ({ doc }) => {
    const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1))
    const own = lines.filter(({ text }) => !shared.has(text))
    return Decoration.set(own.map(({ from }) => DIFFERS.range(from)))
  })
}

/** Leaves the common start and end alone, and with them the cursor and the scrolling. */
export function changeBetween(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length)
  let start = 0
  while (start < shorter && before[start] === after[start]) start++
  let end = 0
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) }
}
