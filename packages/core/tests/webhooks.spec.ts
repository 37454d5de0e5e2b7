import assert from 'node:assert/strict'
import { Readable } from 'node:stream'
import { SECRET, senderTo } from '../../../tests/support/webhooks'
import { GROUP, hookedAgent, startHooked } from './webhooks-setup'

const BEARER = { authorization: `Bearer ${SECRET}` }

describe('webhooks', () => {
  it('post what is signed or has the token, in order and once', async () => {
    const { post, deliver, posts, ledger, model } = await startHooked()
    const form = { type: 'application/x-www-form-urlencoded' }
    assert.equal(await deliver({ zen: 'Hi.' }, { event: 'ping' }), '200 ping')
    const twice = [1, 2].map(() => deliver({ text: '中文 <at type="all"/>' }, { id: 'one' }))
    assert.deepEqual((await Promise.all(twice)).sort(), ['200 repeat', '202 accepted'])
    await deliver(new URLSearchParams({ payload: '{"text":"a+b c"}' }).toString(), form)
    // GitHub's own example.
    const signature = 'sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17'
    await post('Hello, World!', { 'x-hub-signature-256': signature })
    await post('\uFEFF{"text":"curl"}', { ...BEARER, 'content-type': form.type, 'x-event': 'up' })
    assert.equal(await post('[alert] disk', BEARER), '202 accepted')
    assert.equal(await post('[alert] disk', BEARER), '200 repeat')

    assert.deepEqual(await posts(5), [
      'push: 中文 <at type="all"/>',
      'push: a+b c',
      ': Hello, World!',
      'up: curl',
      ': [alert] disk',
    ])
    const [turn] = await ledger('turn')
    assert.deepEqual([turn.origin, turn.caller, model.requests], ['webhook', undefined, []])
  })

  it('refuse with the reason, and strangers do not use up the rate', async () => {
    const files = hookedAgent('script = "job"  per_minute = 2  events = ["push"]')
    const suite = await startHooked(files, { isReady: false })
    const { post, deliver, operate, app, origin, logs } = suite
    assert.equal(await deliver({}), '403 unapproved')
    assert.match(
      await operate('agentdir.approve news'),
      /webhooks\/news\/git .* 2 times.*TEST_HOOK/,
    )
    assert.equal(await deliver({}, { secret: '' }), '503 no-secret')
    assert.match(await operate('agentdir.status', GROUP), /refuses everything until TEST_HOOK/)
    await app.agentdir.grants.setVariable('news', 'TEST_HOOK', SECRET)

    const large = 'x'.repeat(2 ** 20 + 1)
    assert.equal(await senderTo(`${origin}/agentdir/webhooks/news/no`).deliver({}), '404 unknown')
    assert.equal(await post('{}'), '401 unsigned')
    assert.equal(await post('{}', { authorization: 'Bearer guess' }), '401 wrong-secret')
    assert.equal(await post('{}', { 'x-hub-signature-256': 'sha256=0' }), '401 wrong-secret')
    assert.equal(await deliver('{'), '400 unreadable')
    assert.equal(await post(Buffer.from([0xd6, 0xd0]), BEARER), '400 unreadable')
    assert.equal(await deliver(large), '413 too-large')
    assert.equal(await post(Readable.from([Buffer.from(large)]), BEARER), '413 too-large')
    assert.equal(await deliver({}, { event: 'star' }), '200 unwanted')
    assert.equal(await deliver({}, { secret: 'other' }), '401 wrong-secret')
    assert.equal(logs.filter((line) => line.includes('does not match')).length, 1)
    const status = await operate('agentdir.status', GROUP)
    assert.ok(status.includes(`POST to ${origin}/agentdir/webhooks/news/git`), status)
    assert.match(status, /Last refused, .+: The signature or token does not match/)

    const answers = await Promise.all([1, 2, 3].map((text) => deliver({ text })))
    assert.deepEqual(answers.sort(), ['202 accepted', '202 accepted', '429 too-fast'])

    await suite.edit('news', hookedAgent('script = "job"  per_minute = 100'))
    assert.equal(await deliver({}), '403 unapproved')
    const [request] = app.agentdir.grants.of('news').requests
    assert.match(request.title['zh-CN'], /^接收.*每分钟至多 100 次.*TEST_HOOK/)
    assert.ok(request.lines.includes('secret = env(TEST_HOOK)'))
  })
})
