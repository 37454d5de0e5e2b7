import assert from 'node:assert/strict'
import { type Example, isChinese, type Page, PAGES, twinOf } from './pages'

const COMMENT = /(^| +)(#|\/\/) .*/gm
const STRING = /(["'`]).*?\1/g
const FRONT_MATTER = /^---\n.*?\n---/s
const SENTENCE = /^\w+( \w+){2,}$/
const HAN = /\p{Script=Han}/u
const FOR_DEVELOPERS = ['docs/architecture.md', 'docs/benchmarks.md']
const GUIDE = PAGES.filter(
  ({ path }) => /^docs\/[^/]+$/.test(path) && !FOR_DEVELOPERS.includes(path),
)

/** The keys of `agent.acl` and of YAML. */
const keysIn = (code: string) => code.match(/\w+(?= += )|(?<=^[ -]*|[{,] )\w+(?=:)/gm)

/** Puts the original back for each English string that was translated with its `${…}` intact. */
function untranslated(code: string, original: string) {
  const originals = original.match(STRING) ?? []
  const slotsIn = (text: string) => String(text.match(/\$\{.*?\}/g))
  return code.replace(STRING, (text) => {
    const english = originals.shift() ?? ''
    const isTranslation = HAN.test(text) && !HAN.test(english) && slotsIn(text) === slotsIn(english)
    return isTranslation ? english : text
  })
}

/** What an example shares with the English one. Other specs run it in both languages. */
function fixedPartOf({ code, lang, page }: Example, original = code) {
  if (page.path.endsWith('/tutorial.md') && lang !== 'sh') return keysIn(code)
  if (lang === 'md') return FRONT_MATTER.exec(code)?.[0]
  if (lang === 'text') return code.match(/\d+/g)
  return untranslated(code.replace(COMMENT, ''), original.replace(COMMENT, ''))
}

/** A Chinese span counts only in the place of a command that a sentence follows. */
function englishSpansOf({ spans }: Page, original?: Page) {
  const commandOf = (span: string) => /^\w+(?= )/.exec(span)?.[0]
  const replaced = original?.spans.filter((it) => SENTENCE.test(it) && !spans.includes(it)) ?? []
  return spans.flatMap((span) =>
    HAN.test(span) ? (replaced.find((it) => commandOf(it) === commandOf(span)) ?? []) : span,
  )
}

/** What a translation keeps. It may reword comments and strings, and quote Chinese words of its own. */
function outlineOf(page: Page, original?: Page) {
  const { anchors, examples } = page
  return {
    headings: anchors.length,
    examples: examples.map((example, index) => [
      example.lang,
      fixedPartOf(example, original?.examples[index]?.code),
    ]),
    spans: new Set(englishSpansOf(page, original)),
  }
}

describe('the Chinese guide', () => {
  it('has the pages of the English one', () => {
    assert.deepEqual(GUIDE.map(twinOf), PAGES.filter(isChinese))
  })

  for (const page of GUIDE) {
    it(`has the headings, examples and settings of ${page.path}`, () => {
      assert.deepEqual(outlineOf(twinOf(page), page), outlineOf(page))
    })
  }

  it('may translate a string, and change nothing else', () => {
    const original = 'say(`Hi, ${name}`, "30s", "骰娘")'
    const isSame = (code: string) => untranslated(code, original) === original
    assert.ok(isSame('say(`${name}，你好`, "30s", "骰娘")'))
    assert.ok(!isSame('say(`你好`, "30s", "骰娘")'))
    assert.ok(!isSame('say(`${name}，你好`, "60s", "骰娘")'))
    assert.ok(!isSame('say(`${name}，你好`, "30s", "小骰")'))
  })
})
