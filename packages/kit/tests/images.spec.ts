import assert from 'node:assert/strict'
import { imageTypeOf } from '../src'

const typeOf = (start: string, label?: string) => imageTypeOf(Buffer.from(start, 'latin1'), label)

describe('the type of an image', () => {
  it('is told by its first bytes', () => {
    const starts = ['\x89PNG\r\n', '\xff\xd8\xff\xe0', 'GIF87a', 'RIFF\n\0\0\0WEBP', 'GIF8 is text']
    const types = starts.map((start) => typeOf(start))
    assert.deepEqual(types, ['image/png', 'image/jpeg', 'image/gif', 'image/webp', undefined])
  })

  it('follows a label only where the bytes tell nothing, and only to a common format', () => {
    assert.equal(typeOf('\x89PNG', 'image/jpeg'), 'image/png')
    assert.equal(typeOf('', 'image/jpeg'), 'image/jpeg')
    assert.equal(typeOf('<svg>', 'image/svg+xml'), undefined)
  })
})
