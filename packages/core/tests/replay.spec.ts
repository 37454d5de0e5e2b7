import assert from 'node:assert/strict'
import { join } from 'node:path'
import { checkDirectory, replayLedger } from 'koishi-plugin-agentdir'
import { tempFolder } from '../../../tests/support/files'
import { heard, ledgerFiles, LEDGER, turn } from './fixtures/ledger'

async function replayWith(will: string, records: object[], options = {}) {
  const bot = tempFolder({
    ...ledgerFiles(records),
    'aide/instructions.md': 'Help.',
    'aide/agent.acl': `will { ${will} }`,
  })
  const { agent } = await checkDirectory(join(bot, 'aide'))
  return replayLedger(join(bot, LEDGER), agent, options)
}

const reasonsOf = ({ messages }) => messages.map(({ text, after }) => `${text}: ${after.reason}`)

describe('replay', () => {
  it("keeps a judge's verdicts, reasons and tokens", async () => {
    const judged = (second: number, speak: boolean, why: string) => ({
      ...heard(second, why, speak ? 'judge' : 'judge-declined'),
      speak,
      judgement: { speak, why, tokens: { charged: 100 } },
    })
    const [channel] = await replayWith('judge = "small" cooldown = "60s"', [
      judged(0, false, 'chatter'),
      judged(10, true, 'a question'),
      turn(10, { seconds: 1, tokens: 1000 }),
      judged(20, true, 'another'),
    ])
    assert.deepEqual(
      channel.messages.map(({ after }) => after),
      [
        { speak: false, reason: 'judge-declined', why: 'chatter' },
        { speak: true, reason: 'judge', why: 'a question' },
        { speak: false, reason: 'cooldown' },
      ],
    )
    assert.deepEqual([channel.before.tokens, channel.after.tokens], [1300, 1200])
  })

  it('lets a new turn keep the agent busy, start the cooldown and cost the average', async () => {
    const [channel] = await replayWith('keywords = ["dice"] cooldown = "60s"', [
      heard(0, 'hi', 'mention'),
      turn(0, { seconds: 10, tokens: 1000 }),
      heard(65, 'dice, too soon after the reply'),
      heard(100, 'dice'),
      heard(105, 'dice, while busy', 'keyword'),
      heard(106, 'me too', 'mention'),
      turn(105, { seconds: 10, tokens: 3000 }),
    ])
    assert.deepEqual(reasonsOf(channel), [
      'hi: mention',
      'dice: keyword',
      'dice, while busy: busy',
      'me too: mention',
    ])
    assert.deepEqual([channel.heard, channel.before.tokens], [5, 4000])
    const reasons = { mention: 2, keyword: 1 }
    assert.deepEqual(channel.after, { answered: 3, reasons, tokens: 3000 })
  })

  it('gives a burst one turn, which begins when the member has stopped writing', async () => {
    const [channel] = await replayWith('settle = "3s" keywords = ["dice"]', [
      heard(0, 'hi', 'mention'),
      turn(0, { seconds: 4, tokens: 1000 }),
      heard(2, 'what is'),
      heard(4, 'the rule', 'mention'),
      heard(10, 'dice, while busy', 'keyword'),
      heard(12, 'dice'),
    ])
    const reasons = ['hi: mention', 'what is: burst', 'the rule: burst', 'dice, while busy: busy']
    assert.deepEqual(reasonsOf(channel), [...reasons, 'dice: keyword'])
    assert.equal(channel.after.tokens, 2000)
  })

  it('compares costs too, with the mean of the recorded ones for a new turn', async () => {
    const costing = (second: number, CNY: number) => ({
      ...turn(second, { seconds: 1, tokens: 10 }),
      tokens: { charged: 10, cost: { amounts: { CNY }, partial: false } },
    })
    const [{ before, after }] = await replayWith('keywords = ["dice"]', [
      heard(0, 'hi', 'mention'),
      costing(0, 0.1),
      heard(100, 'hi again', 'mention'),
      costing(100, 0.2),
      heard(900, 'dice'),
    ])
    assert.deepEqual([before.cost.amounts, after.cost.amounts], [{ CNY: 0.3 }, { CNY: 0.45 }])
  })

  it('keeps mutes and limits where they held, and guesses the cost of a first turn', async () => {
    const held = ['muted', 'paused', 'budget', 'rate-limit']
    const records = held.map((reason, second) => heard(second, 'Aide?', reason))
    const [channel] = await replayWith('names = ["aide"]', [...records, heard(9, 'Aide!')])
    assert.deepEqual(reasonsOf(channel), ['Aide!: name'])
    assert.ok(channel.after.tokens > 0)
  })

  it('uses the chance that a message drew, and otherwise the same one every time', async () => {
    const lucky = { ...heard(0, 'lucky', 'not-willing'), draw: 0.001 }
    assert.deepEqual((await replayWith('ambient = 0.02', [lucky])).map(reasonsOf), [
      ['lucky: ambient'],
    ])
    const talk = Array.from({ length: 50 }, (_, index) => heard(index * 10, `talk ${index}`))
    const first = await replayWith('ambient = 0.5', talk)
    assert.ok(first[0].after.answered > 0)
    assert.deepEqual(await replayWith('ambient = 0.5', talk), first)
  })

  it('skips a damaged line, and says so once', async () => {
    let told = 0
    const damaged = { ...heard(0, 'c'), message: 7 }
    const records = [heard(0, 'a'), damaged, damaged, heard(1, 'b')]
    const [channel] = await replayWith('', records, { onDamage: () => told++ })
    assert.deepEqual([channel.heard, told], [2, 1])
  })

  it('takes only the agent, channel and time that are asked for', async () => {
    const elsewhere = { ...heard(1, 'b'), channel: { platform: 'onebot', channelId: '7' } }
    const records = [heard(0, 'a'), elsewhere, { ...heard(2, 'c'), agent: 'old' }, heard(3, 'd')]
    const counts = async (options) =>
      (await replayWith('', records, options)).map(({ channel, heard }) => `${channel} ${heard}`)
    assert.deepEqual(await counts({}), ['onebot:123456 2', 'onebot:7 1'])
    assert.deepEqual(await counts({ channel: '7' }), ['onebot:7 1'])
    assert.deepEqual(await counts({ agent: 'old' }), ['onebot:123456 1'])
    assert.deepEqual(await counts({ from: elsewhere.at, to: records[3].at }), ['onebot:7 1'])
  })
})
