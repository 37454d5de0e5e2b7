import assert from 'node:assert/strict'
import { gzipSync } from 'node:zlib'
import { decodeText, importAgent } from '@agentdir/directory'
import { assertRefused, load } from './support'

const utf16le = (text: string) => Buffer.from(text, 'utf16le')

describe('decodeText', () => {
  const encoders = {
    'UTF-8': (text) => Buffer.from(text),
    'UTF-16LE': utf16le,
    'UTF-16BE': (text) => utf16le(text).swap16(),
  }
  const texts = ['hello', 'a\nb\n', '你是一个猫娘，说话要可爱。', '# 骰子 🎲\n正文', 'Привет, мир']
  for (const [name, encode] of Object.entries(encoders)) {
    it(`reads ${name} with a byte order mark and any line ends`, () => {
      for (const text of texts) {
        assert.equal(decodeText(encode(`\ufeff${text.replaceAll('\n', '\r\n')}`)), text)
        assert.equal(decodeText(encode(`\ufeff${text.replaceAll('\n', '\r')}`)), text)
      }
    })
  }

  it('reads UTF-8 without a mark', () => {
    for (const text of texts) assert.equal(decodeText(Buffer.from(text)), text)
  })

  it('refuses UTF-16 without a mark, and says how to save it', async () => {
    for (const bytes of [utf16le('Be kind.'), utf16le('你是猫娘。\n').swap16()]) {
      assertRefused(await load({ 'instructions.md': bytes }), /UTF-16 without.*Save it.*UTF-8/)
    }
    assert.throws(() => importAgent(utf16le('{"name":"a"}'), 'a.json'), /save it.*UTF-8/)
  })

  it('reads Windows-1252', () => {
    const bytes = Buffer.from('Un caf\xe9 \xe0 Paris, \x93d\xe9j\xe0 vu\x94.', 'latin1')
    assert.equal(decodeText(bytes), 'Un café à Paris, “déjà vu”.')
  })

  it('reads GBK', () => {
    assert.equal(decodeText(Buffer.from('f7bbd7d30d0ad5fdcec4a1a3', 'hex')), '骰子\n正文。')
  })

  it('reads an empty file, and a log with colours', () => {
    assert.equal(decodeText(new Uint8Array()), '')
    assert.equal(decodeText(Buffer.from('\x1b[31mred\x1b[0m')), '\x1b[31mred\x1b[0m')
  })

  const notText = {
    'a PNG': Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'),
    'an archive': gzipSync('text'),
    'a few low bytes': Buffer.from([0, 1, 2, 3]),
    'UTF-8 cut inside a character': Buffer.from('你是一个猫娘').subarray(0, 16),
    'text with a NUL': Buffer.from('an ordinary line of text, then this\0'),
  }
  for (const [name, bytes] of Object.entries(notText)) {
    it(`does not make up text for ${name}`, () => assert.equal(decodeText(bytes), undefined))
  }
})
