import assert from 'node:assert/strict'
import { type Example, isChinese, type Page, PAGES, twinOf } from './pages'

const COMMENT = /(^| +)(#|\/\/) .*/gm
const FOR_DEVELOPERS = ['docs/architecture.md', 'docs/benchmarks.md']
const GUIDE = PAGES.filter(
  ({ path }) => /^docs\/[^/]+$/.test(path) && !FOR_DEVELOPERS.includes(path),
)

/** The tutorial's examples are translated, and run in both languages. Only their keys must agree. */
function fixedPartOf({ code, lang, page }: Example) {
  const isTranslated = page.path.endsWith('/tutorial.md') && lang !== 'sh'
  return isTranslated
    ? code.match(/\w+(?= += )|(?<=^[ -]*|[{,] )\w+(?=:)/gm)
    : code.replace(COMMENT, '')
}

/** What a translation keeps. It may reword comments, and quote Chinese words of its own. */
function outlineOf({ anchors, examples, spans }: Page) {
  return {
    headings: anchors.length,
    examples: examples.map((example) => [example.lang, fixedPartOf(example)]),
    spans: new Set(spans.filter((span) => !/\p{Script=Han}/u.test(span))),
  }
}

describe('the Chinese guide', () => {
  it('has the pages of the English one', () => {
    assert.deepEqual(GUIDE.map(twinOf), PAGES.filter(isChinese))
  })

  for (const page of GUIDE) {
    it(`has the headings, examples and settings of ${page.path}`, () => {
      assert.deepEqual(outlineOf(twinOf(page)), outlineOf(page))
    })
  }
})
