import assert from 'node:assert/strict'
import { standsForSilence } from '../src/speech'

describe('standsForSilence', () => {
  it('knows what models write in the place of nothing', () => {
    const standIns = [
      ...['[SILENT].', '**[silent]**', '【silent】', '<silent/>', 'silent', 'NO_REPLY'],
      ...['(no reply)', '(No response needed.)', '*stays silent*', '_says nothing_'],
      ...['[silent] (they are talking to each other)', '(no reply, this is not for me)'],
      ...[
        '（不回复）',
        '（保持沉默）',
        '[沉默]',
        '【无需回复】。',
        '不回复',
        '（不回复，与我无关）',
      ],
    ]
    assert.deepEqual(
      standIns.filter((text) => !standsForSilence(text)),
      [],
    )
  })

  it('takes no real answer for one', () => {
    const answers = [
      ...['No.', 'ok', '嗯', '不', '?', '……', '(笑)', '*nods*', 'Skip', 'Silence!', '沉默是金'],
      ...['No comment.', 'No reply yet?', 'No reply?', '他不回复', '不回复，就再问一次'],
      ...[
        '（沉默）好吧',
        '（沉默，低头）好吧（叹气）',
        '*stays silent* Fine. *sighs*',
        'Silent Hill',
      ],
    ]
    assert.deepEqual(answers.filter(standsForSilence), [])
  })
})
