import assert from 'node:assert/strict'
import { decodeBytes, decodeFile } from '../src'

const hex = (digits: string) => Buffer.from(digits, 'hex')
const DICE_IN_GBK = hex('f7bbd7d3')

describe('bytes to text', () => {
  it('reads two characters of GBK, also far into a file, and the emoji of GB18030', () => {
    const english = 'word '.repeat(50_000)
    assert.equal(decodeFile(DICE_IN_GBK), '骰子')
    assert.equal(decodeFile(Buffer.concat([Buffer.from(english), DICE_IN_GBK])), `${english}骰子`)
    assert.equal(decodeFile(hex('f7bbd7d39439c136')), '骰子🎲')
  })

  it('reads long UTF-8, wherever its characters fall', () => {
    for (const start of ['', 'a', 'ab']) {
      const text = `${start}${'你好'.repeat(20_000)}\ufffd`
      assert.equal(decodeFile(Buffer.from(text)), text)
    }
  })

  it('follows a byte order mark first, then a declared charset that it knows', () => {
    assert.equal(decodeBytes(Buffer.from('\ufeff骰子', 'utf16le'), 'gbk'), '骰子')
    assert.equal(decodeBytes(hex('a741a66e'), 'Big5'), '你好')
    assert.equal(decodeBytes(hex('936180'), 'iso-8859-1'), '“a€')
    assert.equal(decodeBytes(DICE_IN_GBK, 'no-such-charset'), '骰子')
  })

  it('marks what is cut short, but does not take it for a whole file', () => {
    const cut = Buffer.from('你是猫').subarray(0, 8)
    assert.equal(decodeBytes(cut), '你是\ufffd')
    assert.equal(decodeFile(cut), undefined)
  })
})
