import { isUtf8 } from 'node:buffer'
import { charsetOf, decodeBytes } from '@agentdir/kit'
import { type AtomFeed, type JsonFeed, parseFeed, type RdfFeed, type RssFeed } from 'feedsmith'

const PROLOGUE_BYTES = 256
/** What servers and templates say when nobody has told them otherwise. */
const DEFAULT_CHARSET = /^(?:utf-?8|iso-8859-1)$/i

/** Text, and whether it is HTML. RSS does not say. */
export interface Markup {
  value?: string
  type?: string
}

/** An item as its feed has it, in one shape for all formats. */
export interface Entry {
  id?: string
  link?: string
  /** What a relative link starts from. Each of these may be relative to those before it. */
  bases: (string | undefined)[]
  title: Markup
  body: Markup
  author?: string
  date?: string
  categories?: (string | undefined)[]
}

export interface Contents {
  title: Markup
  entries: Entry[]
}

/** Declarations are often wrong, and other encodings are hardly ever valid UTF-8 by chance. */
export function textOf(bytes: Uint8Array, contentType = ''): string {
  if (isUtf8(bytes)) return decodeBytes(bytes, 'utf-8')
  const prologue = Buffer.from(bytes.subarray(0, PROLOGUE_BYTES)).toString('latin1')
  const declared = [/encoding=["']([\w-]+)/.exec(prologue)?.[1], charsetOf(contentType)].flatMap(
    (name) => name ?? [],
  )
  return decodeBytes(bytes, declared.find((name) => !DEFAULT_CHARSET.test(name)) ?? declared[0])
}

/** Throws if the text is no feed. */
export function contentsOf(text: string): Contents {
  const { format, feed } = parseFeed(text)
  if (format === 'atom') return fromAtom(feed)
  if (format === 'json') return fromJson(feed)
  return fromRss(feed)
}

type RssItem = RssFeed.Item<string> & Pick<RdfFeed.Item<string>, 'rdf'>

function fromRss(
  feed: Pick<RssFeed.Feed<string>, 'title' | 'link' | 'xml'> & { items?: RssItem[] },
): Contents {
  const entryOf = ({ guid, dc, ...item }: RssItem): Entry => {
    const isLink = guid?.isPermaLink !== false && /^https?:/i.test(guid?.value ?? '')
    return {
      id: guid?.value ?? item.rdf?.about,
      link: item.link ?? (isLink ? guid?.value : item.enclosures?.[0]?.url),
      bases: [feed.link, feed.xml?.base, item.xml?.base],
      title: { value: item.title },
      body: { value: item.description ?? item.content?.encoded, type: 'html' },
      author: dc?.creators?.[0] ?? item.authors?.[0]?.name,
      date: item.pubDate ?? dc?.dates?.[0],
      categories: item.categories?.map(({ name }) => name) ?? dc?.subjects,
    }
  }
  return { title: { value: feed.title }, entries: feed.items?.map(entryOf) ?? [] }
}

function fromAtom(feed: AtomFeed.Feed<string>): Contents {
  const entryOf = (entry: AtomFeed.Entry<string>): Entry => ({
    id: entry.id,
    link: entry.links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href,
    bases: [feed.xml?.base, entry.xml?.base],
    title: { type: 'text', ...entry.title },
    body: { type: 'text', ...(entry.summary ?? entry.content) },
    author: (entry.authors ?? feed.authors)?.[0]?.name,
    date: entry.published ?? entry.updated,
    categories: entry.categories?.map(({ term }) => term),
  })
  return { title: { type: 'text', ...feed.title }, entries: feed.entries?.map(entryOf) ?? [] }
}

function fromJson(feed: JsonFeed.Feed<string>): Contents {
  const plain = (value?: string): Markup => ({ value, type: 'text' })
  const entryOf = (item: JsonFeed.Item<string>): Entry => {
    const text = item.summary ?? item.content_text
    return {
      id: item.id,
      link: item.url ?? item.external_url,
      bases: [feed.home_page_url],
      title: plain(item.title),
      body: text ? plain(text) : { value: item.content_html, type: 'html' },
      author: (item.authors ?? feed.authors)?.[0]?.name,
      date: item.date_published ?? item.date_modified,
      categories: item.tags,
    }
  }
  return { title: plain(feed.title), entries: feed.items?.map(entryOf) ?? [] }
}
