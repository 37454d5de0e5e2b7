import assert from 'node:assert/strict'
import { startProvider } from '../../../tests/providers'
import { setClock } from '../../../tests/support/clock'
import { startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const BUSY = { status: 503, body: { error: { message: 'busy' } } }

async function start(options = {}) {
  const provider = await startProvider('deepseek')
  provider.otherwise('ok')
  const suite = await startSuite({
    agents: { helper: {} },
    provider,
    config: { operators: ['test:listed'] },
    hostConfig: { maxRetries: 0 },
    ...options,
  })
  const toldTo = (user: string) =>
    suite.bot.sent.filter(({ channelId }) => channelId === `private:${user}`).map((it) => it.text)
  const hears = (count: number) => until(() => toldTo('listed').length >= count, 'an alert')
  return { ...suite, provider, toldTo, hears }
}

describe('the health of models', () => {
  it('tells each operator once of an outage, and once of its end', async () => {
    setClock('2026-01-01T00:00:00Z')
    const { app, ask, provider, toldTo, hears } = await start()
    await app.database.createUser('test', 'boss', { authority: 4 })
    await app.database.createUser('test', 'listed', { authority: 4 })
    provider.options.keysWithoutBalance = provider.options.keys
    for (let turn = 0; turn < 4; turn++) await ask('hi')
    await hears(1)

    provider.options.keysWithoutBalance = []
    setClock('2026-01-01T00:02:00Z')
    await ask('hi')
    await until(() => toldTo('boss').length >= 2, 'the end')
    // A service that comes and goes is no news, until half an hour has passed.
    provider.script({ error: 'balance' }, 'ok', { error: 'key' })
    for (let turn = 0; turn < 2; turn++) await ask('hi')
    setClock('2026-01-01T00:31:00Z')
    await ask('hi')
    await until(() => toldTo('boss').length >= 3, 'the next outage')

    assert.deepEqual(toldTo('boss'), toldTo('listed'))
    const [down, over, again, ...more] = toldTo('boss')
    assert.match(down, /no longer answer with the model deepseek:deepseek-flash. The balance/)
    assert.equal(over, 'I can answer again.')
    assert.match(again, /refused the key. Check apiKey/)
    assert.deepEqual(more, [])
  })

  it('is silent about single failures, but not about three in a row', async () => {
    const { app, ask, provider, toldTo, hears } = await start({
      koishi: { i18n: { locales: ['zh-CN', 'en-US'] } },
    })
    const bad = { status: 400, body: { error: { message: 'bad request' } } }
    provider.script(bad, 'ok', BUSY, BUSY, 'ok', BUSY, BUSY, BUSY)
    for (let turn = 0; turn < 7; turn++) await ask('hi')
    assert.deepEqual([app.agentdir.models.health()[0].state, toldTo('listed')], ['failing', []])
    await ask('hi')
    await hears(1)
    assert.match(toldTo('listed')[0], /无法用模型.*繁忙/)
  })

  it('is silent while a fallback answers, and shows the rest in the status', async () => {
    const { ask, operate, provider, toldTo } = await start({
      hostConfig: { fallbackModel: 'deepseek-v4-pro' },
    })
    provider.script({ error: 'balance' })
    assert.deepEqual(await ask('hi'), ['ok'])
    const status = await operate('agentdir.status')
    assert.match(status, /deepseek-flash: its last call failed. The balance.*\n.*within 1 min/)
    assert.match(status, /deepseek-v4-pro: working/)
    assert.doesNotMatch(status, /127\.0\.0\.1/)
    assert.deepEqual(toldTo('listed'), [])
  })

  it('lists and tests through the host, and says when there is none', async () => {
    const { app, provider } = await start()
    const { models } = app.agentdir
    assert.ok((await models.list(provider.provider)).models.includes(provider.model))
    assert.equal((await models.test(provider.model)).text, 'ok')

    for (const plugin of [...app.registry.values()]) {
      if (plugin.name === 'agentdir-host') plugin.dispose()
    }
    assert.deepEqual(models.health(), [])
    assert.match((await models.test('any', { locale: 'zh-CN' })).problem.text, /没有能列出/)
  })
})
