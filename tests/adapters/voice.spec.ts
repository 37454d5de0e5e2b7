import assert from 'node:assert/strict'
import { until } from '../support/wait'
import { segment } from './onebot-server'
import { reloadHost, storedText } from './stored'
import { addEars, lastTalk, startGroup } from './voice-setup'

describe('a voice message', () => {
  it('is transcribed once, when a turn needs it, and charged to that turn', async () => {
    const suite = await startGroup()
    const { app, speak, ask, model, ledger, server, baseDir } = suite
    const ears = await addEars(suite)
    await speak(1, 'roll for me\n[message id="9"]')
    assert.equal(ears.requests, 0)
    await ask()
    const first = lastTalk(model)
    assert.match(first, /transcript of the voice message\]\n> roll for me\n> \[message id="9"\]/)
    assert.doesNotMatch(first, /cannot hear/)
    await reloadHost(app)
    await ask(segment('reply', { id: '1' }))
    assert.ok(lastTalk(model).startsWith(first))
    assert.match(lastTalk(model), /quoted voice message\]\n> roll for me/)
    assert.equal(ears.requests, 1)
    const turns = await ledger('turn', 2)
    assert.deepEqual(
      turns.map(({ tokens }) => tokens.charged > 50_000),
      [true, false],
    )

    const notice = { post_type: 'notice', notice_type: 'group_recall', self_id: 20002 }
    server.push({ ...notice, group_id: 555, user_id: 10001, message_id: 1 })
    await until(() => !storedText(baseDir).includes('roll for me'))
  })

  it('is charged by its seconds, or by its words, if the service reports no tokens', async () => {
    const suite = await startGroup()
    const { speak, ask, ledger } = suite
    const ears = await addEars(suite)
    await ask()
    ears.usage = { type: 'duration', seconds: 600 }
    await speak(1, 'hello')
    await ask()
    ears.usage = undefined
    await speak(2, '字'.repeat(2000))
    await ask()
    const [plain, timed, untimed] = (await ledger('turn', 3)).map(({ tokens }) => tokens)
    assert.deepEqual([plain.estimated, timed.estimated, untimed.estimated], [false, true, true])
    // To the nearest thousand, which leaves out the chat model's share.
    const thousands = ({ input }) => Math.round((input - plain.input) / 1000)
    assert.deepEqual([thousands(timed), thousands(untimed)], [6, 5])
    assert.equal(untimed.output - plain.output, 1600)
  })
})
