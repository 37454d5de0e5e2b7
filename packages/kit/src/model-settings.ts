import { isLocal } from './addresses'

/** What comes along when a value is copied out of a sentence, a code sample or a chat. */
const EDGES = /^[\s"'`“”‘’「」<]+|(?<![\s"'`“”‘’「」>。、,，;；])[\s"'`“”‘’「」>。、,，;；]+$/g
const INVISIBLE = /\p{Cf}/gu
/** `/models` counts only after a version, since one of Azure's addresses ends so. */
const ENDPOINT =
  /\/(?:(?:chat\/)?completions?|responses|messages|embeddings|models\/[^/]+:\w+)$|\/models$(?<=\/v\d\w*(?:\/openai)?\/models)/i
const OLLAMA = /^(https?:\/\/[^/]+:11434)(?:\/api(?:\/chat|\/generate|\/tags)?)?$/i
/** What an HTTP header can carry. */
const HEADER_VALUE = /^[ -~\u00a1-\u00ff]*$/

/** A value without the quotes, spaces and full stops around it. */
export function unwrapped(typed: string): string {
  return typed.replace(INVISIBLE, '').replace(EDGES, '')
}

/** The address of a model service, as a person typed it. Nothing if its meaning is not plain. */
export function readBaseURL(typed: string): string | undefined {
  const text = unwrapped(typed.normalize('NFKC'))
  const hasScheme = /^https?:\/\//i.test(text)
  // A single word may be a key or a name in the wrong field.
  if (!hasScheme && !/^(?:localhost|[^/:.]+\.[^/:]+|[^/]+:\d+)(?:\/|$)/.test(text)) return undefined
  const whole = hasScheme ? text : `https://${text}`
  if (/\s/.test(whole) || !URL.canParse(whole)) return undefined

  const { username, password, pathname, search } = new URL(whole)
  if (username || password || (search && ENDPOINT.test(pathname))) return undefined
  // A key goes unencrypted only within the operator's own network, unless they say so.
  const address = !hasScheme && isLocal(whole) ? `http://${text}` : whole
  return address
    .replace(/(?<!\/)\/+$/, '')
    .replace(ENDPOINT, '')
    .replace(OLLAMA, '$1/v1')
}

/** An API key, as a person pasted it. Nothing if no request could carry it. */
export function readApiKey(typed: string): string | undefined {
  const text = unwrapped(typed.normalize('NFKC'))
  const key = unwrapped(text.replace(/^(?:authorization:\s*)?bearer\s+/i, ''))
  return HEADER_VALUE.test(key) ? key : undefined
}
