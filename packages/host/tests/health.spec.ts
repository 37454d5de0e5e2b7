import assert from 'node:assert/strict'
import { imagesOf, startProvider, textsOf } from '../../../tests/providers'
import { startHostOn } from './strict'
import { PNG, tool } from './support'

const BAD = 'forbidden'
const refusal = (message: string) => ({ status: 400, body: { error: { message } } })

async function start(plugin = {}) {
  const provider = await startProvider('deepseek', { moderated: [BAD] })
  const host = await startHostOn(provider, { tools: [tool('roll', () => 'six')], ...plugin })
  return { ...host, provider, health: () => host.service.model.checks.health()[0] }
}

describe("host: a model's health", () => {
  it('is not harmed by a member who has it write markup, or writes what is flagged', async () => {
    const { provider, ask, health } = await start()
    await ask('hi')
    provider.otherwise('<tool_call>')
    for (let n = 0; n < 6; n++) await ask('write that tag')
    assert.deepEqual([health().state, health().lastFailure.cause], ['working', 'markup'])
    await ask(BAD)
    assert.deepEqual([health().state, health().lastFailure.cause], ['working', 'moderated'])
  })

  it("is not harmed by a member's words that a refusal quotes", async () => {
    const { provider, ask, health } = await start()
    for (const words of [
      '余额不足',
      'invalid api key',
      'model not found',
      'does not support tools',
    ]) {
      provider.script((request) => refusal(`Invalid input: ${textsOf(request, 'user').at(-1)}`))
      await ask(words)
      assert.deepEqual([health().lastFailure.cause, health().restingKeys], ['rejected', []], words)
      assert.ok(
        (await ask('hi')).last.tools.some(({ name }) => name === 'roll'),
        words,
      )
    }
  })

  it('is down when the instructions are flagged', async () => {
    const { ask, health } = await start({ appendSystemPrompt: () => `Be ${BAD}.` })
    for (let n = 0; n < 3; n++) await ask('hi')
    assert.deepEqual([health().state, health().lastFailure.cause], ['down', 'instructions'])
  })

  it('is down when only probes are answered', async () => {
    const { provider, ask, health } = await start()
    provider.otherwise(({ tools }) => (tools.length > 0 ? refusal('A bad schema') : 'OK'))
    const images = [PNG, Buffer.concat([PNG, Buffer.of(0)])].map(
      (bytes) => `<img src="data:image/png;base64,${bytes.toString('base64')}"/>`,
    )
    for (let n = 0; n < 5; n++) await ask(images.join(''))
    assert.ok(provider.answered.some(({ request }) => imagesOf(request).length === 1))
    assert.equal(health().state, 'down')
  })
})
