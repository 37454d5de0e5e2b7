import assert from 'node:assert/strict'
import { loadAcl, summarize } from './support'

describe('a triggers block', () => {
  for (const [body, code] of [
    [`pattern = '(?=a)b'  reply = "x"`, 'bad-pattern'],
    [`pattern = '(a)\\1'  reply = "x"`, 'bad-pattern'],
    [`pattern = '[a'  reply = "x"`, 'bad-pattern'],
    [`pattern = '(.{900}){1}.{900}'  reply = "x"`, 'large-pattern'],
    [`keywords = []  reply = "x"`, 'no-words'],
    [`keywords = "a"`, 'not-one-action'],
    [`keywords = "a"  reply = "x"  prompt = "prompts/a.md"`, 'not-one-action'],
  ]) {
    it(`is switched off alone, with its line, for ${body}`, async () => {
      const loaded = await loadAcl(
        `triggers "good" { keywords = "a"  reply = "x" }\ntriggers "bad" { ${body} }`,
      )
      assert.match(summarize(loaded).join('\n'), new RegExp(`^\\w+ agent.acl:2 trigger.${code}$`))
      assert.deepEqual(
        loaded.agent.triggers.map(({ name }) => name),
        ['good'],
      )
    })
  }

  it('warns of a pattern that is written between slashes', async () => {
    const loaded = await loadAcl(`triggers "a" { pattern = '/spam/i'  reply = "x" }`)
    assert.deepEqual(summarize(loaded), ['warning agent.acl:1 trigger.slashed-pattern'])
  })
})
