import assert from 'node:assert/strict'
import { head, tail } from '../src'

describe('cutting a text', () => {
  it('never leaves half of an emoji', () => {
    const lengths = [0, 1, 2, 3, 9]
    assert.equal(lengths.map((length) => head('a🎲b', length)).join(), ',a,a,a🎲,a🎲b')
    assert.equal(lengths.map((length) => tail('a🎲b', length)).join(), ',b,b,🎲b,a🎲b')
  })
})
