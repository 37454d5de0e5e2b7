import assert from 'node:assert/strict'
import { decodeAttached, excerptOf } from '../src/attached'

describe('a member’s file', () => {
  it('gives a row with its sheet and its table’s header', () => {
    const rows = Array.from({ length: 2000 }, (_, index) => `| item${index}x | ${index} |`)
    const text = ['# Sheet: shop', '', '| name | price |', '| --- | --- |', ...rows].join('\n')
    assert.match(
      excerptOf(text, { find: 'price of item1500x' }),
      /> # Sheet: shop\n> \| name \| price \|\n> …\n[^[]*> \| item1500x \| 1500 \|/,
    )
  })

  it('puts a rare word before a common one, and says that there is more', () => {
    const noise = 'ERROR retrying\n'.repeat(5000)
    const found = excerptOf(`${noise}disk (C:) full\n${noise}`, { find: 'error (C:)' })
    assert.match(found, /disk \(C:\) full[^]*more matches/)
    assert.ok(found.length < 6000)
  })

  it('is read to its end page by page, in whole characters', () => {
    const text = `a${'😀'.repeat(12_000)}`
    let whole = ''
    for (let offset = 0; !Number.isNaN(offset);) {
      const [page, rest] = excerptOf(text, { offset }).split('\n')
      assert.ok(page.isWellFormed())
      whole += page.slice('> '.length)
      offset = Number(/offset (\d+)/.exec(rest)?.[1])
    }
    assert.equal(whole, text)
  })

  it('is text though it was cut short, but not if it is binary', () => {
    assert.equal(decodeAttached(Buffer.from('内存不足').subarray(0, -1)), '内存不\uFFFD')
    assert.equal(decodeAttached(Uint8Array.from({ length: 256 }, (_, byte) => byte)), undefined)
  })
})
