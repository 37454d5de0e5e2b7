import { StreamLanguage, type StringStream } from '@codemirror/language'

const TOKENS: [pattern: RegExp, style: string][] = [
  [/^(#|\/\/).*/, 'comment'],
  [/^"(\\.|[^"\\])*"?|^'(\\.|[^'\\])*'?/, 'string'],
  [/^-?\d[\d._]*(e[+-]?\d+)?/i, 'number'],
  [/^(true|false|null)\b/, 'atom'],
  [/^[\w-]+(?=\s*=)/, 'propertyName'],
  [/^[\w-]+(?=\s*["{(])/, 'keyword'],
  [/^[\w-]+/, 'variableName'],
]

function token(stream: StringStream): string | null {
  const style = TOKENS.find(([pattern]) => stream.match(pattern))?.[1]
  if (!style) stream.next()
  return style ?? null
}

/** Colours agent.acl. Whether it is right is for the agent's diagnostics to say. */
export const acl = StreamLanguage.define({
  name: 'acl',
  token,
  languageData: { commentTokens: { line: '#' } },
})
