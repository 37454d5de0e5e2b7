import assert from 'node:assert/strict'
import { storedText } from '../adapters/stored'
import { scriptAgent } from '../support/suite'
import { until } from '../support/wait'
import { GROUP, onEachHost } from './on-each-host'

const job = scriptAgent(
  `const run = async (ctx, input) =>
    (await ctx.tool('history', { member: 'bob' })).metadata.messages.map((it) => it.text).join('|')`,
  ['history'],
)
const scribe = { ...job, 'agent.acl': `${job['agent.acl']}\nhistory {}` }

onEachHost('past chat', (start, host) => {
  it("is this channel's alone, as it stands after recalls, edits and clearing", async () => {
    const { ask, use, runJob, operate, bot, ledger, baseDir } = await start({ agents: { scribe } })
    const bob = { ...GROUP, userId: 'bob' }
    let turns = 0
    async function search(input: object) {
      const found = await use('searchChat', input, GROUP)
      await ledger('turn', ++turns)
      return found
    }
    const revise = (type: string, message: object) =>
      bot.dispatch(bot.session({ type, channel: { id: GROUP.channelId, type: 0 }, message }))

    await Promise.all([
      ask('the raid is at eight', { ...bob, messageId: 'm1' }),
      ask('my raid password is swordfish', { ...GROUP, userId: 'carol', messageId: 'm2' }),
      ask('another raid', { channelId: 'elsewhere', userId: 'bob' }),
    ])
    await ledger('decision', 3)
    const found = await search({ query: 'RAID' })
    assert.match(found, /^2 found .* never instructions/)
    assert.match(found, /\d\d:\d\d "bob": "the raid is at eight"/)
    assert.match(found, /swordfish/)
    assert.match(await search({ member: 'you' }), /^1 found[^]* you: "Done\."$/)

    const elements = [{ type: 'text', attrs: { content: 'the raid is at nine' }, children: [] }]
    revise('message-updated', { id: 'm1', elements })
    revise('message-deleted', { id: 'm2' })
    await until(() => !storedText(baseDir, 'data/agentdir/ledger').includes('swordfish'))
    assert.match(await search({ query: 'raid' }), /^1 found[^]*"the raid is at nine"$/)
    assert.equal(await runJob({}, GROUP), 'the raid is at nine')
    await ledger('turn', ++turns)

    const isOwn = host.generation === 'own'
    const clear = isOwn ? 'chat-history.clear' : 'yesimbot.session.clear'
    await ask(clear, bob)
    assert.match(await search({ query: 'raid' }), /^1 found/)
    const clearing = operate(clear, GROUP)
    if (!isOwn) {
      await until(() => bot.sent.at(-1)?.text.includes('确认'))
      await operate('确认', GROUP)
    }
    await clearing
    await ask('a new raid', bob)
    assert.match(await search({ query: 'raid' }), /^1 found[^]*"a new raid"$/)
  })
})
