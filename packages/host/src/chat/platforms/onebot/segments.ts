import { h, type Session } from 'koishi'
import { z } from 'zod'
import type { Forwarded } from '../platform'
import { readJsonCard, readXmlCard } from './cards'

/** As today's QQ numbers them. */
const HANDS: Record<string, string> = { 1: 'paper', 2: 'scissors', 3: 'rock' }

const Segment = z.object({ type: z.string(), data: z.record(z.string(), z.unknown()).catch({}) })
const Content = z.union([z.string(), z.array(Segment)])
const Person = z.object({
  user_id: z.union([z.string(), z.number()]).nullish(),
  nickname: z.string().nullish(),
  card: z.string().nullish(),
})
const Said = Person.extend({
  sender: Person.nullish(),
  message: Content.nullish(),
  content: Content.nullish(),
})
/** NapCat fills `message` and LLOneBot `content`. The standard wraps each in a `node` segment. */
const Entry = z.union([z.object({ data: Said }).transform(({ data }) => data), Said]).catch({})

const Face = z.object({ id: z.string(), raw: z.object({ faceText: z.string() }) })

/** What a segment shows in QQ, where its own attributes do not say. */
function meaningOf({ type, attrs }: h): h | undefined {
  switch (type) {
    case 'json':
      return readJsonCard(attrs.data)
    case 'xml':
      return readXmlCard(String(attrs.data))
    case 'share':
    case 'music':
      return h('card', { title: attrs.title, text: attrs.content, link: attrs.url })
    case 'rps':
      return h('rock-paper-scissors', { result: HANDS[attrs.result] })
    case 'mface':
      return h('sticker', { name: attrs.summary }, attrs.url ? h('img', { src: attrs.url }) : [])
    case 'markdown':
      return h.text(String(attrs.content ?? attrs.data ?? ''))
    case 'onlinefile':
      return h('file', { name: attrs.fileName })
    case 'flashtransfer':
      return h('file')
    default:
      return undefined
  }
}

/** Gives segments their meaning as a child, so that plugins still find them as they came. */
export function describe(elements: h[]): h[] {
  return elements.map((element) => {
    const { type, attrs } = element
    if (type === 'location') {
      return h(type, { name: attrs.title, address: attrs.content, lng: attrs.lon, ...attrs })
    }
    const meaning = meaningOf(element)
    return meaning ? h(type, attrs, meaning) : element
  })
}

/** The adapter knows only the older faces by name. NapCat sends the name of each. */
export function nameFaces({ event }: Session): void {
  const faces = h.select(event.message?.elements ?? [], 'face').filter(({ attrs }) => !attrs.name)
  if (faces.length === 0) return
  const segments = z.object({ message: z.array(Segment) }).safeParse(event._data).data?.message
  const sent = segments?.map(({ data }) => Face.safeParse(data).data) ?? []
  for (const { attrs } of faces) {
    const name = sent.find((face) => face?.id === attrs.id)?.raw.faceText
    if (name) attrs.name = name.replace(/^\//, '')
  }
}

function unescapeCode(text: string): string {
  return text
    .replaceAll('&#91;', '[')
    .replaceAll('&#93;', ']')
    .replaceAll('&#44;', ',')
    .replaceAll('&amp;', '&')
}

/** A program can be set to send a message as one string, with codes such as `[CQ:at,qq=1]`. */
function segmentsIn(source: string): z.infer<typeof Segment>[] {
  return source.split(/\[CQ:([^[\]]*)\]/).map((part, index) => {
    if (index % 2 === 0) return { type: 'text', data: { text: unescapeCode(part) } }
    const [type = '', ...fields] = part.split(',')
    const pairs = fields.map((field) => unescapeCode(field).split(/=(.*)/s, 2))
    return { type, data: Object.fromEntries(pairs) }
  })
}

/** The adapter decodes no segment inside a bundle. */
function elementOf({ type, data }: z.infer<typeof Segment>): h {
  switch (type) {
    case 'text':
      return h.text(String(data.text ?? ''))
    case 'at':
      return h('at', data.qq === 'all' ? { type: 'all' } : { id: data.qq, name: data.name })
    case 'face':
      return h('face', { id: data.id, name: Face.safeParse(data).data?.raw.faceText })
    case 'image':
      return h('img', { summary: data.summary })
    case 'record':
      return h('audio')
    default:
      return h(type, data)
  }
}

/** The messages of a bundle, from the list that a OneBot program gives. */
export function readBundle(list: unknown): Forwarded[] {
  return z
    .array(Entry)
    .parse(list)
    .map((entry) => {
      const { user_id, card, nickname } = entry.sender ?? entry
      const content = entry.message ?? entry.content ?? [{ type: 'unreadable', data: {} }]
      const segments = typeof content === 'string' ? segmentsIn(content) : content
      return {
        sender: card || nickname || String(user_id ?? 'unknown'),
        elements: describe(segments.map(elementOf)),
      }
    })
}
