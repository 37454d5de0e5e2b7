import { h } from 'koishi'
import { z } from 'zod'
import { parsed } from '../../../json'

/** Each app lays out its card in its own way, so a field of another shape counts as absent. */
const Field = z.union([z.string(), z.number()]).transform(String).catch('')

const Details = z.object({
  title: Field,
  desc: Field,
  tag: Field,
  jumpUrl: Field,
  qqdocurl: Field,
  url: Field,
  // A contact's.
  nickname: Field,
  contact: Field,
  // A location's.
  name: Field,
  address: Field,
  lat: Field,
  lng: Field,
  // A forwarded bundle's.
  resid: Field,
})

const Card = z.object({
  app: Field,
  prompt: Field,
  meta: z.record(z.string(), z.unknown()).catch({}),
})

/** A share, a mini-program, a song, a contact or a location. `prompt` is its line in the chat list. */
export function readJsonCard(source: unknown): h {
  const card = Card.safeParse(parsed(source)).data
  if (!card) return h('card')
  const found = Object.values(card.meta).map((value) => Details.safeParse(value).data)
  const details = found.find(Boolean) ?? Details.parse({})
  const { title, desc, tag, name, address, lat, lng } = details

  if (card.app === 'com.tencent.multimsg') return h('forward', { id: details.resid })
  if (lat && lng) return h('location', { name, address, lat, lng })
  const link = details.qqdocurl || details.jumpUrl || details.url
  // A mini-program puts its own name where others put the title.
  if (card.app.startsWith('com.tencent.miniapp') && desc) {
    return h('card', { title: desc, from: title, link })
  }
  const heading = title || details.nickname || card.prompt
  return h('card', { title: heading, text: desc || details.contact, from: tag, link })
}

/** What older clients send in place of JSON. Koishi's parser is too slow on a broken one. */
export function readXmlCard(source: string): h {
  const xml = source.replace(/<!\[CDATA\[|\]\]>/g, '')
  const find = (pattern: RegExp): string => h.unescape(pattern.exec(xml)?.[1] ?? '').trim()
  const bundle = find(/\sm_resid="([^"]*)"/)
  if (bundle) return h('forward', { id: bundle })
  return h('card', {
    title: find(/<title\b[^<>]*>([^<]*)/) || find(/\sbrief="([^"]*)"/),
    text: find(/<summary\b[^<>]*>([^<]*)/),
    link: find(/\surl="([^"]*)"/),
  })
}
