// The quick properties, with far more cases and a new seed each time. A failure names its text.
//   FUZZ_RUNS=5000 npm run fuzz
import { assertLinear, assertParsesAsKoishi, READERS } from './growth'

const numRuns = Number(process.env.FUZZ_RUNS ?? 1000)

describe('on random repetitions', () => {
  for (const [name, reader] of Object.entries(READERS)) {
    it(`${name} takes linear time, and throws nothing`, () => assertLinear(reader, { numRuns }))
  }
  it("markup is parsed as by Koishi's parser", () =>
    assertParsesAsKoishi({ numRuns: numRuns * 100 }))
})
