import assert from 'node:assert/strict'
import { translator } from '../src'

describe('texts without an app', () => {
  const translate = translator(
    { a: { b: { 'say.hello': 'Hello, {name}{mark}' } } },
    { a: { b: { 'say.hello': '你好，{name}' } } },
    'a.b',
  )

  it('are Chinese for any zh locale, and English for all others', () => {
    assert.equal(translate('ZH-tw', 'say.hello', { name: 0 }), '你好，0')
    assert.equal(translate('fr-FR', 'say.hello', { name: '{mark}$&' }), 'Hello, {mark}$&{mark}')
  })

  it('name the key that has no message', () => {
    assert.throws(() => translate('en-US', 'say.bye'), /no message "say.bye" in en-US/)
  })
})
