import assert from 'node:assert/strict'
import { numbered, rss } from '../../../tests/support/feeds'
import { contentsOf, textOf } from '../src/features/feeds/reading/entries'
import { itemOf } from '../src/features/feeds/reading/plain'
import { sift } from '../src/features/feeds/reading/sift'

const BASE = 'https://example.com/blog/feed'
const itemsOf = (text) => contentsOf(text).entries.map((entry) => itemOf(entry, BASE))

/** The titles that are new in the last of these versions of a feed. */
function newIn(...versions: string[]) {
  let sifted = { seen: [], fresh: [] }
  for (const text of versions) sifted = sift(contentsOf(text).entries, sifted.seen)
  return sifted.fresh.map(({ title }) => title.value)
}
const item = (title, more = '') => `<title>${title}</title>${more}`
const day = (n) => `<pubDate>${n} Mar 2026 08:00:00 +0800</pubDate>`

describe('reading a feed', () => {
  it('gives the same item for every format', () => {
    const date = '2026-03-01T00:00:00.000Z'
    const html = '&lt;p&gt;One&lt;/p&gt;&lt;p&gt;two&lt;/p&gt;&lt;script&gt;x()&lt;/script&gt;'
    const dc = `<dc:creator>Li</dc:creator><dc:date>${date}</dc:date><dc:subject>c</dc:subject>`
    const xmlns = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
    const common = `<title>A &amp; B</title><link>1</link><description>${html}</description>`
    const feeds = [
      rss([`${common}<author>li@example.com (Li)</author>${day(1)}<category>c</category>`]),
      `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" ${xmlns}>
        <channel><title>News</title></channel><item>${common}${dc}</item></rdf:RDF>`,
      `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/"><author><name>Li</name></author><entry xml:base="blog/">
        <title type="html">A &amp;amp; B</title><link rel="edit" href="/edit"/><link href="1"/><updated>${date}</updated>
        <category term="c"/><content type="html">${html}</content></entry></feed>`,
      `{ "version": "https://jsonfeed.org/version/1.1", "items": [{ "id": 1, "title": "A & B", "url": "1", "tags": ["c"],
        "content_html": "One<br>two", "authors": [{ "name": "Li" }], "date_published": "${date}" }] }`,
    ]
    const link = 'https://example.com/blog/1'
    const expected = { title: 'A & B', link, summary: 'One two', author: 'Li', date }
    for (const feed of feeds) assert.deepEqual(itemsOf(feed), [{ ...expected, categories: ['c'] }])
  })

  it('decodes it, whatever it says of its encoding', () => {
    const [before, after] = rss([item('|')]).split('|')
    const declaring = (name) => `<?xml version="1.0" encoding="${name}"?>`
    const gbk = (prologue) =>
      Buffer.concat([
        Buffer.from(prologue + before),
        Buffer.from('b7fecef1c6f7b8fcd0c2b9abb8e6', 'hex'),
        Buffer.from(after),
      ])
    const text = `${before}服务器更新公告${after}`
    const served: [Buffer, string?][] = [
      [gbk(declaring('gb2312')), 'text/xml; charset=utf-8'],
      [gbk(declaring('utf-8')), 'text/xml; charset=GBK'],
      [gbk('')],
      [Buffer.from(declaring('gbk') + text), 'text/xml; charset=ISO-8859-1'],
      [Buffer.from(`\ufeff\r\n${declaring('utf-8')}${text}`)],
      [Buffer.from(`\ufeff${text}`, 'utf16le')],
    ]
    for (const [bytes, type] of served) {
      assert.equal(itemsOf(textOf(bytes, type))[0].title, '服务器更新公告')
    }
  })

  it('takes formatting out of a title, and keeps what only looks like it', () => {
    const title = '<![CDATA[<b>Vec<T></b> &amp;\n a < b <at id="all"/>]]>'
    const [read] = itemsOf(rss([item(title, '<link>javascript:alert(1)</link>')]))
    assert.equal(read.title, 'Vec<T> & a < b <at id="all"/>')
    assert.equal(read.link, '')
  })

  it('finds nothing new in items that were edited, moved, renumbered or away', () => {
    const linked = (title) => item(title, '<link>/a</link>')
    assert.deepEqual(newIn(numbered(2, 1), numbered(1, 2).replace('Item 1', 'Fixed')), [])
    assert.deepEqual(newIn(numbered(2, 1), numbered(2, 1).replaceAll('id-', 'new-')), [])
    assert.deepEqual(newIn(numbered(2, 1), numbered(), numbered(2, 1)), [])
    assert.deepEqual(newIn(rss([linked('Tpyo')]), rss([linked('Typo')])), [])
    assert.deepEqual(newIn(rss([item('A', day(1))]), rss([item('A', day(2))])), [])
  })

  it('tells items apart that share a link or an id, and lists a doubled one once', () => {
    for (const shared of ['<link>/news</link>', '<guid>0</guid>']) {
      const [a, b, c] = ['A', 'B', 'C'].map((title) => item(title, shared))
      assert.deepEqual(newIn(rss([a]), rss([c, b, b, a])), ['B', 'C'])
    }
  })

  it('orders by date, and knows an old item that moves up from one that is added', () => {
    const [a, b, c, d] = ['A', 'B', 'C', 'D'].map((title, n) => item(title, day(n + 1)))
    assert.deepEqual(newIn(rss([a, b]), rss([a, b, c, d])), ['C', 'D'])
    assert.deepEqual(newIn(rss([c, b]), rss([b, a])), [])
    assert.deepEqual(newIn(rss([c, b]), rss([a, c, b])), ['A'])
  })

  it('remembers a bounded number of items', () => {
    let seen = []
    for (let n = 0; n < 2000; n += 200) {
      const numbers = Array.from({ length: 200 }, (_, index) => n + index)
      seen = sift(contentsOf(numbered(...numbers)).entries, seen).seen
    }
    assert.equal(seen.length, 2800)
  })
})
