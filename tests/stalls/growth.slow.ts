import assert from 'node:assert/strict'
import { assertLinear, assertParsesAsKoishi, READERS } from './growth'

describe('ten times the text is about ten times the work', () => {
  for (const [name, reader] of Object.entries(READERS)) {
    it(`for ${name}`, () => assertLinear(reader, { seed: 1, numRuns: 40 }))
  }

  it('but not for a quadratic pattern, which the check finds', () => {
    const read = (text: string) => /(?:\s|-)+$/.test(text)
    assert.throws(() => assertLinear([read, []], { seed: 1, numRuns: 0 }), /\["x"," ","x"\]/)
  })
})

describe('our parser of markup', () => {
  it("gives what Koishi's gives", () => assertParsesAsKoishi({ seed: 1, numRuns: 5000 }))
})
