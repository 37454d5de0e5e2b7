import assert from 'node:assert/strict'
import { type Example, isChinese, PAGES, twinOf } from './pages'
import { PROOFS } from './proofs'
import { checkAcl, checkKoishiYml } from './settings'
import { checkShell } from './shell'
import { checkTypeScript } from './typescript'

/** Blocks that other specs read from the page and its twin, by the start of their place and language. */
const CHECKED_ELSEWHERE = [
  /^docs\/tutorial\.md#/, // tutorial.slow.ts
  /^docs\/speaking\.md#try-a-policy-on-past-talk text$/, // packages/cli/tests/authoring.slow.ts
  /^external\/studio\/README\.md#uploads js$/, // external/studio/tests/uploads.slow.ts
]

function checkFor({ lang, code, place }: Example) {
  if (lang === 'hcl') return checkAcl
  if (lang === 'sh') return checkShell
  if (lang === 'ts') return checkTypeScript
  if (lang === 'yaml' && /^plugins:/m.test(code)) return checkKoishiYml
  return PROOFS[place]
}

/** The Chinese guide has the same examples, in the same order: see translation.slow.ts. */
function translationOf(example: Example) {
  const twin = twinOf(example.page)?.examples[example.page.examples.indexOf(example)]
  return twin?.code === example.code ? undefined : twin
}

const ORIGINALS = PAGES.filter((page) => !isChinese(page))
const EXAMPLES = ORIGINALS.flatMap((page) => page.examples)

describe('the examples in the manual', () => {
  const proved: string[] = []

  for (const example of EXAMPLES) {
    const title = `${example.place} ${example.lang}`
    if (CHECKED_ELSEWHERE.some((pattern) => pattern.test(title))) continue
    const check = checkFor(example)
    if (check && check === PROOFS[example.place]) proved.push(example.place)
    it(title, async () => {
      assert.ok(
        check,
        'nothing checks this block: mark its language, or add to tests/docs/proofs.ts',
      )
      await check(example.code)
    })
    const translation = translationOf(example)
    if (translation) it(`${translation.place} ${translation.lang}`, () => check(translation.code))
  }

  it('have one proof each, and leave none unused', () => {
    assert.deepEqual(proved.sort(), Object.keys(PROOFS).sort())
  })

  for (const { path, spans } of ORIGINALS) {
    const blocks = spans.filter((span) => /^\w+( "[^"]+")? \{( .*=.* )?\}$/.test(span))
    const commands = spans.filter((span) => /^(npm|docker exec|(npx )?agentdir) [a-z]/.test(span))
    if (blocks.length + commands.length === 0) continue
    it(`${path}, inline`, async () => {
      for (const block of blocks) await checkAcl(block)
      for (const command of commands) checkShell(command)
    })
  }
})
