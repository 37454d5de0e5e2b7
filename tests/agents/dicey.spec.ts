import assert from 'node:assert/strict'
import { join } from 'node:path'
import { shareSuite } from '../support/suite'

describe('the example agent dicey', () => {
  const dicey = shareSuite({
    config: {
      root: join(__dirname, '../../agents'),
      only: ['dicey'],
      bindings: [{ agent: 'dicey' }],
    },
  })

  it('rolls dice, and remembers each player’s last', async () => {
    const { ask, userId } = dicey()
    assert.deepEqual(await ask('roll ３ｄ１＋２-d1 to hide'), [
      `🎲 ${userId} · to hide\n３ｄ１＋２-d1: [1, 1, 1] + 2 - [1] = 4`,
    ])
    assert.match((await ask('roll'))[0], /= 4$/)
    assert.match((await ask('roll', { userId: 'bob' }))[0], /d20: \[(\d+)\] = \1$/)
  })

  it('keeps the highest or lowest dice', async () => {
    const { ask } = dicey()
    const [, kept, dropped] = /\[(\d+), \((\d+)\)\] = \1$/.exec((await ask('roll 2d1000kl1'))[0])
    assert.ok(Number(kept) <= Number(dropped))
  })

  it('explains dice that it cannot roll', async () => {
    const { ask } = dicey()
    assert.match((await ask('roll banana'))[0], /“banana”.*2d6\+1/)
    assert.match((await ask('roll 999d6'))[0], /100d1000/)
  })

  it('works out odds', async () => {
    const { evaluate } = dicey()
    const odds = await evaluate("return (await import('builtins/dice')).chance('2d6', 7)")
    assert.ok(Math.abs(Number(odds) - 21 / 36) < 0.03, odds)
  })

  it('keeps a journal', async () => {
    const { ask } = dicey()
    await ask('journal scene At the ferry.')
    await ask('journal Mei 6 health')
    await ask('journal scene -')
    assert.deepEqual(await ask('journal'), ['📖 Mei: 6 health'])
  })
})
