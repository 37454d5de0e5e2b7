import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { load, summarize } from './support'

const FIXTURES = join(__dirname, 'fixtures/skills')

const DICE = { description: 'Throws dice', body: /Body\./ }
const CHINESE = { name: '骰子', description: '有人要掷骰子时使用', body: /^正文。$/ }

/** What each file must give. `repaired` is the line that its warning points at. */
const EXPECTED = {
  colon: { ...DICE, description: 'Use when: someone asks for dice', repaired: 3 },
  hash: { ...DICE, description: 'Posts to the #general channel', repaired: 3 },
  backtick: { ...DICE, description: '`roll` throws dice', repaired: 3 },
  'blank-first': { ...DICE, repaired: 3 },
  'title-first': { ...DICE, repaired: 2 },
  unclosed: { ...DICE, repaired: 3 },
  hint: { ...DICE, repaired: 4 },
  continued: { ...DICE, description: 'Throws dice. Also flips coins.', repaired: 3 },
  bare: { ...DICE, description: 'Throws dice.' },
  gbk: CHINESE,
  utf16: CHINESE,
  'full-width-colon': { ...CHINESE, repaired: 2 },
}

function loadFixture(stem: string) {
  return load({ [`skills/${stem}.md`]: readFileSync(join(FIXTURES, `${stem}.md`)) })
}

describe('skills as people type and save them', () => {
  const stems = readdirSync(FIXTURES).map((file) => basename(file, '.md'))

  for (const stem of new Set([...Object.keys(EXPECTED), ...stems.filter((it) => it !== 'code')])) {
    it(`reads ${stem}.md`, async () => {
      const { name = stem, description, body, repaired } = EXPECTED[stem]
      const { agent, diagnostics } = await loadFixture(stem)
      const [skill] = agent.skills
      assert.deepEqual([skill.name, skill.description], [name, description])
      assert.match(skill.body, body)
      assert.doesNotMatch(skill.body, /description/)
      if (!repaired) return assert.deepEqual(diagnostics, [])

      const [{ severity, file, line, message }] = diagnostics
      assert.deepEqual([severity, file, line], ['warning', `skills/${stem}.md`, repaired])
      assert.match(message, /---|Write it as: [\w-]+: "/)
    })
  }

  it('skips code.md, and says why', async () => {
    const result = await loadFixture('code')
    assert.deepEqual(result.agent.skills, [])
    assert.deepEqual(summarize(result), ['error skills/code.md:1 front-matter.code'])
    assert.match(result.diagnostics[0].message, /is code, and is never run/)
  })
})
