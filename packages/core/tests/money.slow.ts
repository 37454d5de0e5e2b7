import assert from 'node:assert/strict'
import { startProvider } from '../../../tests/providers'
import { PNG } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'
import { DIME, DOLLARS, exactly, GROUP, NOTICE, start, YUAN } from './money-setup'

/** With a second model, which is the host's `role`. */
async function startWithOther(role: string, price: object | undefined, config = {}) {
  const provider = await startProvider('compatible')
  const other = await startProvider('compatible', { id: 'other' })
  other.otherwise({ text: 'From the other.', usage: { input: 1000, cached: 0, output: 100 } })
  const hostConfig = {
    providers: [provider.provider, other.provider],
    [role]: other.chatModel,
    models: [
      { model: provider.chatModel, price: YUAN, vision: false },
      { model: other.chatModel, price },
    ],
    maxRetries: 0,
  }
  return start({ provider, hostConfig, config })
}

describe('cost in money', () => {
  it('is that of the model which answered, and keeps currencies apart', async () => {
    const { app, ask, model, operate } = await startWithOther('fallbackModel', DOLLARS)
    model.script(DIME, { status: 500, body: 'down' })
    await ask('<at id="bot"/> one', GROUP)
    assert.deepEqual(await ask('<at id="bot"/> two', GROUP), ['From the other.'])
    const { days } = await app.agentdir.ledger.usage()
    assert.deepEqual(days.at(-1).cost, exactly({ CNY: 0.1, USD: 0.0045 }))
    assert.match(await operate('agentdir.usage', GROUP), /Here: .*\n- 0\.1 CNY\n- 0\.0045 USD/)
  })

  it('is split by channel and member, with what had no price in tokens', async () => {
    for (const price of [DOLLARS, undefined]) {
      const { app, ask, model } = await startWithOther('fallbackModel', price)
      model.script(DIME, DIME, { status: 500, body: 'down' })
      await ask('<at id="bot"/> one', { ...GROUP, userId: 'ann' })
      await app.agentdir.ledger.spending()
      await ask('two', { userId: 'ann' })
      await ask('<at id="bot"/> three', { ...GROUP, userId: 'bo' })

      const { total, channel, member } = await app.agentdir.ledger.spending({ days: 30 })
      const other = price && { USD: 0.0045 }
      assert.deepEqual(total.cost, (await app.agentdir.ledger.usage()).days.at(-1).cost)
      assert.deepEqual(
        channel.lines.map(({ cost }) => cost.amounts),
        [{ CNY: 0.1, ...other }, { CNY: 0.1 }],
      )
      assert.deepEqual(
        member.lines.map((it) => [it.member.id, it.cost?.amounts, it.unpriced]),
        [
          ['ann', { CNY: 0.2 }, 0],
          ['bo', other, price ? 0 : 1100],
        ],
      )
      assert.deepEqual([channel.rest.tokens, member.rest.tokens], [0, 0])

      const [{ agent }] = member.lines
      await app.agentdir.rename(agent, 'renamed')
      await app.agentdir.create(agent)
      const after = await app.agentdir.ledger.spending({ days: 30 })
      assert.deepEqual(
        after.member.lines,
        member.lines.map((it) => ({ ...it, agent: 'renamed' })),
      )
    }
  })

  it('includes a description of an image, and says if that had no price', async () => {
    for (const [price, cost] of [
      [DOLLARS, '0.0045 USD + 0.1 CNY'],
      [undefined, '0.1 CNY + ?'],
    ] as const) {
      const { ask, operate, ledger } = await startWithOther('visionModel', price)
      await ask(`<at id="bot"/> look <img src="data:image/png;base64,${PNG}"/>`, GROUP)
      await ledger('turn')
      assert.equal((await operate('agentdir.why', GROUP)).split('Cost: ')[1], cost)
      assert.equal(/had no price/.test(await operate('agentdir.usage', GROUP)), !price)
    }
  })

  it('includes summaries of the history', async () => {
    const { app, ask, model, ledger } = await start({ hostConfig: { maxContextTokens: 2000 } })
    for (let n = 0; n < 6; n++) await ask(`${n} ${'word '.repeat(400)}`)
    await ledger('turn', 6)
    assert.ok(model.answered.length > 6)
    const { days } = await app.agentdir.ledger.usage()
    assert.deepEqual(days.at(-1).cost, exactly({ CNY: model.answered.length / 10 }))
  })

  it('includes a call that was paid for and gave no answer', async () => {
    const { ask, model, ledger } = await start()
    model.script({ ...DIME, text: '', finish: 'length' })
    await ask('hi')
    const [{ outcome, tokens }] = await ledger('turn')
    assert.deepEqual([outcome, tokens.cost], ['failed', exactly({ CNY: 0.1 })])
  })

  it('includes a call that was stopped, once', async () => {
    const { ask, model, operate, ledger } = await start()
    model.script({ text: 'A long answer.', fault: 'hang' })
    const asking = ask(`<at id="bot"/> ${'word '.repeat(3000)}`, GROUP)
    await until(() => model.answered.length > 0, 'the answer to begin')
    await operate('agentdir.stop', GROUP)
    await asking
    const [{ tokens }] = await ledger('turn')
    const ratio = tokens.input / model.answered[0].answer.usage.input
    assert.ok(ratio > 0.6 && ratio < 1.4, `charged ${ratio} times the request`)
    assert.deepEqual([tokens.estimated, tokens.cost.partial], [true, false])
  })

  it('is marked as an estimate when the provider reports no usage', async () => {
    const { app, ask, model, operate, ledger } = await start()
    model.script({ text: 'Hello.', usage: { input: 0, output: 0 } })
    await ask('<at id="bot"/> hi', GROUP)
    await ledger('turn')
    assert.match(await operate('agentdir.why', GROUP), /≈ \d+ tokens\.\nCost: ≈ 0\.00\d+ CNY/)
    assert.match(await operate('agentdir.usage', GROUP), /Here: ≈ .*\n- ≈ 0\.00[^]*an estimate/)
    assert.equal((await app.agentdir.ledger.list()).rows[0].estimated, true)
    assert.equal((await app.agentdir.ledger.usage()).days.at(-1).estimated, true)
  })
})

describe('a daily cap in money', () => {
  it('cannot be raised by a folder, nor left behind with another currency', async () => {
    const acl = 'budget { money { CNY { member = 99 }  USD { member = 99 } } }'
    const { ask } = await start({ acl, config: { budget: { money: { CNY: { member: 0.1 } } } } })
    assert.deepEqual([await ask('one'), await ask('two')], [['Hello.'], [NOTICE]])
  })

  const cases = {
    'no price': [undefined, true],
    'half a price': [{ currency: 'CNY', input: 1 }, true],
    'another currency': [DOLLARS, true],
    'the same currency': [YUAN, false],
    'a price of nothing': [{ currency: 'USD', input: 0, output: 0 }, false],
  } as const
  for (const [name, [price, warns]] of Object.entries(cases)) {
    it(`${warns ? 'warns' : 'does not warn'} of a fallback with ${name}`, async () => {
      const config = { budget: { money: { CNY: { agent: 5 } } } }
      const { app, ask, operate, logs } = await startWithOther('fallbackModel', price, config)
      await ask('<at id="bot"/> hi', GROUP)
      const places = [
        await operate('agentdir.status', GROUP),
        await operate('agentdir.usage', GROUP),
        JSON.stringify((await app.agentdir.status.agent('aide')).limits),
        logs.join('\n'),
      ]
      for (const text of places) assert.equal(/do not count every model/.test(text), warns, text)
    })
  }
})
