import assert from 'node:assert/strict'
import { estimateTokens } from '../src'

describe('estimating tokens', () => {
  it('takes Chinese as denser than English', () => {
    assert.equal(estimateTokens('The weather is fine.'), 5)
    assert.equal(estimateTokens('今天天气很好'), 5)
  })
})
