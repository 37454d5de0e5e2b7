import assert from 'node:assert/strict'
import { createRedactor, holdsKey, Secrets } from '../src'

const SECRET = 'open sesame/42?'

describe('redaction', () => {
  const redact = createRedactor([SECRET, '', 'on'])
  const nested = (password: string) => JSON.stringify(JSON.stringify({ password, a: 1 }))
  const cases = [
    [`q=${encodeURIComponent(SECRET)}`, 'q=[redacted]'],
    [btoa(SECRET), '[redacted]'],
    [btoa(`me:${SECRET}`), 'bWU6[redacted]'],
    ['{"token": "a \\" b", "tokens": 5}', '{"token": "[redacted]", "tokens": 5}'],
    [nested('a"b\\'), nested('[redacted]')],
    ['/x?access_token=abc&page=2', '/x?access_token=[redacted]&page=2'],
    ['Cookie: a=1; b=2\nAccept: all', 'Cookie: [redacted]\nAccept: all'],
    ['mysql://me:hunter2@db/x', 'mysql://me:[redacted]@db/x'],
    [`用sk-${'a'.repeat(20)}和ghp_${'b'.repeat(20)}`, '用[redacted]和[redacted]'],
    ['Bearer abcdefgh1 eyJhbGciOiJI.eyJzdWIi.c2ln', '[redacted] [redacted]'],
  ] as const
  for (const [text, expected] of cases) {
    it(`gives ${JSON.stringify(expected)}`, () => assert.equal(redact(text), expected))
  }

  it('leaves ordinary text alone', () => {
    const text = 'a task-with-a-rather-long-name on {"key":"hp"} costs 5 tokens: fine'
    assert.equal(redact(text), text)
  })
})

describe('known secrets', () => {
  it('are found without their scheme, in any letter case, and encoded', () => {
    const secrets = new Secrets(['Bearer Tok/en+42'])
    const spellings = ['Tok/en+42', 'tok/EN+42', 'Tok\\/en+42', 'Tok%2Fen%2B42', btoa('Tok/en+42')]
    for (const text of spellings) assert.equal(secrets.redact(`<${text}>`), '<[redacted]>', text)
    assert.equal(secrets.redact('Bearer Tok/en+42', '***'), '***')
    assert.ok(!secrets.appearIn('Bearer Tok/enn42'))
  })

  it('count from when they are added, unless they are too short', () => {
    const secrets = new Secrets(['the first', 'none'], 8)
    assert.equal(secrets.redact('the first, none, the-second'), '[redacted], none, the-second')
    secrets.add('the-second')
    assert.equal(secrets.redact('first, the-second'), 'first, [redacted]')
  })

  it('may be of any length', () => {
    const long = Array.from({ length: 20_000 }, (_, index) => index).join('/')
    assert.equal(new Secrets([long]).redact(`a ${long} b`), 'a [redacted] b')
  })
})

describe('a well-known kind of key', () => {
  it('is told from the example in a manual', () => {
    const texts = [
      `glpat-${'a1'.repeat(10)}`,
      '-----BEGIN RSA PRIVATE KEY-----',
      `sk-${'x'.repeat(32)}`,
    ]
    assert.deepEqual(texts.map(holdsKey), [true, true, false])
  })
})
