import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'

// Every colour is one of the console's variables, so the editor follows its theme unasked.

/** The console's colours are for buttons. Mixed with the text's, they read well in both themes. */
function ink(colour: string): string {
  return `color-mix(in srgb, var(--k-color-${colour}) 72%, var(--k-text-dark))`
}

function tint(colour: string, percent: number): string {
  return `color-mix(in srgb, var(--k-color-${colour}) ${percent}%, transparent)`
}

const DIVIDER = '1px solid var(--k-color-divider)'
const SURFACE = { backgroundColor: 'var(--k-card-bg)', color: 'var(--k-text-dark)' }

const frame = EditorView.theme({
  '&': { ...SURFACE, height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-family-code)', lineHeight: '1.65' },
  '.cm-content': { padding: '8px 0' },
  '.cm-cursor, .cm-dropCursor': { borderLeftColor: 'var(--k-text-dark)' },
  '.cm-gutters': { ...SURFACE, color: 'var(--k-text-light)', border: 'none' },
  '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: 'transparent' },
  '&.cm-focused .cm-activeLine': { backgroundColor: tint('primary', 8) },
  '&.cm-focused .cm-activeLineGutter': { color: 'var(--k-text-dark)' },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground':
    { background: tint('primary', 30) },
  '.cm-selectionMatch, .cm-searchMatch': { backgroundColor: tint('warning', 25) },
  '.cm-panels, .cm-foldPlaceholder': { ...SURFACE, borderColor: 'var(--k-color-divider)' },
  '.cm-tooltip': { ...SURFACE, border: DIVIDER, maxWidth: 'min(560px, 90vw)' },
  '.cm-button, .cm-textfield': { ...SURFACE, backgroundImage: 'none', border: DIVIDER },
  '.cm-panel.cm-search [name=close]': { color: 'inherit' },
  '.cm-line.cm-differs': { backgroundColor: tint('warning', 18) },
})

const highlights = HighlightStyle.define([
  { tag: [tags.keyword, tags.link, tags.url], color: ink('primary') },
  { tag: tags.heading, color: ink('primary'), fontWeight: '600' },
  { tag: [tags.string, tags.regexp, tags.monospace], color: ink('success') },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.typeName], color: ink('warning') },
  { tag: tags.definition(tags.propertyName), color: ink('primary') },
  { tag: [tags.function(tags.variableName), tags.escape], color: ink('danger') },
  { tag: [tags.comment, tags.meta, tags.quote], color: 'var(--k-text-normal)' },
  { tag: tags.strong, fontWeight: '600' },
  { tag: tags.emphasis, fontStyle: 'italic' },
])

export const theme = [frame, syntaxHighlighting(highlights)]
