import assert from 'node:assert/strict'
import { readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '../../../tests/support/files'
import { appendLines, LineFile, linesBackwards, type LineSearch } from '../src'

const fileOf = (text: string) => join(tempFolder({ file: text }), 'file')

async function read(path: string, search?: LineSearch) {
  const lines = []
  for await (const line of linesBackwards(path, search)) lines.push(line)
  return lines
}

describe('a file of lines', () => {
  it('is read from its end, wherever a chunk cuts a line or a character', async () => {
    const texts = Array.from({ length: 1200 }, (_, index) => `${index}${'字'.repeat(index)}`)
    texts.splice(600, 0, 'x'.repeat(2_500_000))
    const path = fileOf(`${texts.join('\n')}\n`)
    let offset = 0
    const expected = texts.map((text) => {
      const line = { text, offset }
      offset += Buffer.byteLength(text) + 1
      return line
    })
    expected.reverse()
    assert.deepEqual(await read(path), expected)
    assert.deepEqual([...new LineFile(path).linesBackwards()], expected)
  })

  it('is read between two places, and through a sieve', async () => {
    const path = fileOf('\nax\nb\n\ncx\ndx\n')
    assert.deepEqual(await read(path, { start: 4, end: 10 }), [
      { text: 'cx', offset: 7 },
      { text: 'b', offset: 4 },
    ])
    const sieved = await read(path, { sieve: (bytes) => bytes.includes('x') })
    assert.equal(sieved.map(({ text }) => text).join(), 'dx,cx,ax')
  })

  it('gives no line twice when the file becomes shorter under the reader', async () => {
    const texts = Array.from({ length: 3000 }, (_, index) => String(index).padEnd(999, '.'))
    const path = fileOf(`${texts.join('\n')}\n`)
    const seen = []
    for await (const { text, offset } of linesBackwards(path)) {
      if (seen.push(text) === 1) truncateSync(path, 1_500_000)
      assert.equal(text, texts[offset / 1000])
    }
    assert.equal(new Set(seen).size, seen.length)
    assert.deepEqual(seen.slice(-1500).reverse(), texts.slice(0, 1500))
  })

  it('has no lines while it is missing, and gets its folder with the first', async () => {
    const [first, second] = ['a', 'b'].map((name) => join(tempFolder(), name, 'file'))
    assert.deepEqual([await read(first), [...new LineFile(second).linesBackwards()]], [[], []])
    assert.equal(await appendLines(first, ['one', 'two']), 8)
    new LineFile(second).append('one')
    assert.equal(readFileSync(second, 'utf8'), 'one\n')
  })

  it('does not join a new line to a torn one', async () => {
    const [first, second] = [fileOf('one\ntw'), fileOf('one\ntw')]
    await appendLines(first, ['three'])
    const file = new LineFile(second)
    assert.deepEqual([...file.linesBackwards()][0], { text: 'tw', offset: 4 })
    file.append('three')
    for (const path of [first, second]) assert.equal(readFileSync(path, 'utf8'), 'one\ntw\nthree\n')
  })
})
