import assert from 'node:assert/strict'
import { startProvider } from '../../../tests/providers'
import { DOLLARS, exactly, GROUP, NOTICE, start } from './money-setup'

describe('cost in money', () => {
  it('is shown wherever tokens are', async () => {
    const config = { budget: { money: { CNY: { agent: 5 } } } }
    const { app, ask, model, operate, ledger } = await start({ config })
    model.script({ text: 'Hello.', usage: { input: 10_000, cached: 8000, output: 500 } })
    await ask('<at id="bot"/> hi', GROUP)

    const cost = exactly({ CNY: 0.0096 })
    assert.deepEqual((await ledger('turn'))[0].tokens.cost, cost)
    assert.deepEqual((await app.agentdir.ledger.list()).rows[0].cost, cost)
    const { days, moneyBudget } = await app.agentdir.ledger.usage('aide')
    assert.deepEqual([days.at(-1).tokens, days.at(-1).cost, moneyBudget], [4500, cost, { CNY: 5 }])
    assert.match(await operate('agentdir.why', GROUP), /4500 tokens\.\nCost: 0\.0096 CNY$/)
    assert.deepEqual((await operate('agentdir.usage', GROUP)).split('\n').slice(1), [
      'Everywhere: 4,500 of 10,000,000',
      '- 0.0096 CNY of 5.00 CNY',
      'Here: 4,500 of 3,000,000',
      '- 0.0096 CNY',
      'For you: 0 of 1,000,000',
    ])
    const { promptTokens, promptCost, limits } = await app.agentdir.status.agent('aide')
    assert.deepEqual([promptCost, limits], [exactly({ CNY: (promptTokens.total * 2) / 1e6 }), []])
  })

  it('counts writes to the cache at their own price', async () => {
    const provider = await startProvider('anthropic')
    const { ask, ledger } = await start({ provider, price: DOLLARS })
    provider.script('Hello.')
    await ask('word '.repeat(3000))
    const { input, output, cacheWritten: written } = provider.answered[0].answer.usage
    assert.ok(written > 1000)
    const USD = ((input - written) * 300 + written * 375 + output * 1500) / 1e8
    assert.deepEqual((await ledger('turn'))[0].tokens.cost, exactly({ USD }))
  })
})

describe('a daily cap in money', () => {
  it('is reached exactly, over a restart, with one notice', async () => {
    const acl = 'budget { money { CNY { member = 0.8 } } }'
    const config = { budget: { money: { CNY: { member: 5 } } } }
    const before = await start({ acl, config })
    // As floats, eight times 0.1 stays below 0.8.
    for (let n = 0; n < 8; n++) assert.deepEqual(await before.ask(`hi ${n}`), ['Hello.'])
    await before.stop()

    const { ask, model } = await start({ acl, config, baseDir: before.baseDir })
    assert.deepEqual([await ask('more'), await ask('again')], [[NOTICE], []])
    assert.equal(model.requests.length, 0)
    assert.deepEqual(await ask('hi', { userId: 'bob' }), ['Hello.'])
  })
})
