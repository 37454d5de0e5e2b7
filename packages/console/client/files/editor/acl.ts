import { StreamLanguage, type StringStream } from '@codemirror/language'

interface State {
  /** Set within a comment or a heredoc, which goes on until a match. */
  open?: { style: string; end: RegExp }
}

const TOKENS: [pattern: RegExp, style: string][] = [
  [/^(#|\/\/).*/, 'comment'],
  [/^"(\\.|[^"\\])*"?|^'(\\.|[^'\\])*'?/, 'string'],
  [/^-?\d[\d._]*(e[+-]?\d+)?/i, 'number'],
  [/^(true|false|null)\b/, 'atom'],
  [/^[\w-]+(?=\s*=)/, 'propertyName'],
  [/^[\w-]+(?=\s*["{(])/, 'keyword'],
  [/^[\w-]+/, 'variableName'],
]

function token(stream: StringStream, state: State): string | null {
  if (stream.eatSpace()) return null
  if (!state.open && stream.match('/*')) state.open = { style: 'comment', end: /^.*?\*\// }
  if (state.open) {
    const { style, end } = state.open
    if (stream.match(end)) state.open = undefined
    else stream.skipToEnd()
    return style
  }

  const heredoc = stream.match(/^<<-?(\w+)\s*$/)
  if (Array.isArray(heredoc)) {
    state.open = { style: 'string', end: new RegExp(`^${heredoc[1]}\\s*$`) }
    return 'string'
  }
  const style = TOKENS.find(([pattern]) => stream.match(pattern))?.[1]
  if (!style) stream.next()
  return style ?? null
}

/** Colours agent.acl. Whether it is right is for the agent's diagnostics to say. */
export const acl = StreamLanguage.define<State>({
  name: 'acl',
  startState: () => ({}),
  token,
  languageData: { commentTokens: { line: '#' } },
})
