import type { CustomMessage, EventInput } from '@agentdir/host-api'
import type { h } from 'koishi'
import type { ChatConfig } from '../config'
import type { Scope } from '../scope'
import { STORED_FILE } from '../storage/stores'
import type { Received, Sent } from './inputs'

const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g
const MAX_QUOTED_LENGTH = 200
/** Elements that only style or group what they hold. */
const WRAPPER = /^(?:b|strong|i|em|u|ins|s|del|spl|code|sub|sup|template|figure|sticker)$/

type Attributes = Record<string, unknown>
/** Where the attachments among some elements are kept. */
type Addresses = ReadonlyMap<h, string>

/** Tells the model how to read what this file writes, and which elements it can write itself. */
export function formatNote({ selfId, platform }: Scope, config: ChatConfig): string {
  const sources = ['an artifact:// or asset:// address', ...config.imageSources].join(', or below ')
  const everyone = config.mentionEveryone ? '<at type="all"/>, ' : ''
  // Official QQ's groups take neither from a bot.
  const pointers =
    platform === 'qq' ? '' : `<at id="…"/>, ${everyone}<quote id="…"/> (a message id), `
  return [
    'Each chat message has a [header] from the system; lines starting with ">" are its content.',
    `Your id is ${JSON.stringify(selfId)}. All you write is sent to the chat: add no header or ">".`,
    `You may use ${pointers}<message/> (splits a reply) and <img src="…"/> (${sources}).`,
  ].join('\n')
}

function renderAttributes(attributes: Attributes): string {
  return Object.entries(attributes)
    .filter(([, value]) => value !== undefined && value !== null && value !== '')
    .map(([name, value]) => ` ${name}=${JSON.stringify(String(value).replace(LINE_BREAK, ' '))}`)
    .join('')
}

/** Each adapter has its own attribute for it. */
export function fileNameOf({ attrs }: h): string {
  return String(attrs.name ?? attrs.title ?? attrs.filename ?? attrs.file ?? '')
}

function renderElement(element: h, addresses?: Addresses): string {
  const { type, attrs, children } = element
  if (type === 'text') return String(attrs.content)
  if (type === 'br') return '\n'
  if (type === 'p' || type === 'message') return `${renderElements(children, addresses)}\n`
  if (type === 'a') return `${renderElements(children, addresses)} (${attrs.href})`
  if (type === 'code' && attrs.content) return `\`${attrs.content}\``
  const isMarkup = !['at', 'face', 'img', 'quote'].includes(type)
  if (isMarkup && children.length > 0) {
    // Discord's adapter takes the `<int>` of `vector<int>` for an element.
    const opening = WRAPPER.test(type) ? '' : `<${type}>`
    return opening + renderElements(children, addresses)
  }

  // A platform's own links are long, and the model could not open them.
  const src = STORED_FILE.test(attrs.src) ? attrs.src : addresses?.get(element)
  const name = type === 'file' ? fileNameOf(element) : (attrs.name ?? attrs.title ?? attrs.summary)
  return `<${type}${renderAttributes({ id: attrs.id, role: attrs.role, type: attrs.type, name, src })}/>`
}

function renderElements(elements: h[], addresses?: Addresses): string {
  return elements.map((element) => renderElement(element, addresses)).join('')
}

/** Every line of the content is marked, so nothing that a member writes can pass for a header. */
export function markLines(content: string): string {
  return `> ${content.replace(LINE_BREAK, '\n> ')}`
}

function block(kind: string, attributes: Attributes, timestamp: number, content: string): string {
  const time = new Date(timestamp).toJSON()?.replace(/:[\d.]+Z$/, 'Z')
  return `[${kind}${renderAttributes({ ...attributes, time })}]\n${markLines(content)}`
}

export function renderReceived({ timestamp, data }: Received, addresses?: Addresses): string {
  const { messageId, user, quote, elements } = data
  const attributes = {
    id: messageId,
    sender: user.name,
    sender_id: user.id,
    reply_to: quote?.id,
    quoted_sender: quote?.sender,
    quoting:
      quote && [...renderElements(quote.elements, addresses)].slice(0, MAX_QUOTED_LENGTH).join(''),
  }
  return block('message', attributes, timestamp, renderElements(elements, addresses))
}

/** One of the host's own messages as the model reads it; nothing for a plugin's. */
export function transcribe(message: CustomMessage): string | undefined {
  switch (message.type) {
    case 'yesimbot.message':
      return renderReceived(message as Received)
    case 'yesimbot.event': {
      const { eventType, text } = (message as EventInput).data
      return block('event', { type: eventType }, message.timestamp, text)
    }
    case 'agentdir-host.sent': {
      const { elements } = (message as Sent).data
      return block('already sent by you', {}, message.timestamp, renderElements(elements))
    }
    default:
      return undefined
  }
}
