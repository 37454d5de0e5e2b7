import assert from 'node:assert/strict'
import { findUnquoted } from '../src/authoring/testing/quotes'

describe('a text without quotes in a test', () => {
  const found = (line: string) => findUnquoted(line).map(({ written, read }) => [written, read])

  it('is found where YAML cannot read it', () => {
    for (const text of [
      '@bot roll',
      '`x`',
      '% off',
      '*hugs*',
      '!roll 2d6',
      'a: b',
      '[图片] 看',
      '"a" b',
    ]) {
      assert.deepEqual(found(`  - say: ${text}\r\n`), [[text, undefined]])
    }
    for (const line of ['  - @bot hi', '- { from: bob, say: @bot hi }', 'say: [yo, @bot hi]']) {
      assert.deepEqual(found(line), [['@bot hi', undefined]])
    }
  })

  it('is found where YAML reads something else', () => {
    const readings = {
      'roll #1': '"roll"',
      '#general': 'null',
      '007': '7',
      '1.10': '1.1',
      '&hi there': '"there"',
      '{name}': '{"name":null}',
      '1234567890123456789': '1234567890123456800',
    }
    for (const [text, read] of Object.entries(readings)) {
      assert.deepEqual(found(`say: ${text}`), [[text, read]])
    }
  })

  it('is left alone where it is read as it is meant', () => {
    const source = `# say: @bot
      - say: '@bot roll #1'
      - say: hi, @bob # greets
      - say: |
      - say: [a, b]
      - say: &greeting hello
      - say: *greeting
      - say: 12:30
      - inputs: { n: 1.0 }
      - { say: 'a, @b', expect: { replies: 42 } }`
    assert.deepEqual(found(source), [])
  })
})
