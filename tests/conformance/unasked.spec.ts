import assert from 'node:assert/strict'
import { textsOf } from '../support/model'
import { GROUP, MENTION, onEachHost, untilSent } from './on-each-host'

const REFUSAL = { error: { message: 'out of order' }, status: 400 }

onEachHost('when nobody has asked, the agent', (start, host) => {
  it('may choose silence, and never apologises', async () => {
    const agents = { gm: { 'agent.acl': 'will { keywords = ["dice"] }' } }
    const { ask, bot, model, ledger, operate } = await start({ agents })
    model.otherwise({ content: '[silent]' })
    model.script('（不回复）')
    await ask('I lost my dice', GROUP)
    assert.equal((await ledger('turn'))[0].choseSilence, true)
    assert.match(textsOf(model.requests[0]).slice(-2).join(), /Nobody has addressed you.*\[silent]/)

    model.script(REFUSAL)
    await ask('the dice are gone', GROUP)
    assert.equal((await ledger('turn', 2))[1].outcome, 'failed')

    model.script('No reply')
    await ask(`${MENTION} what is 不回复 in English?`, GROUP)
    assert.deepEqual(await untilSent(bot, 1), ['No reply'])
    assert.doesNotMatch(textsOf(model.requests.at(-1)!).join(), /Nobody has addressed/)

    await ledger('turn', 3)
    await ask('found the dice', GROUP)
    await ledger('turn', 4)
    assert.match(await operate('agentdir.why', GROUP), /chose silence|选择沉默/)
  })

  it('tells the group nothing of an event whose model fails', async () => {
    const gm = {
      'agent.acl': 'events "member-joined" { prompt = "hi.md"  gather = "0s" }',
      'hi.md': 'Greet.',
    }
    const { ask, bot, model, ledger } = await start({ agents: { gm } })
    model.otherwise(REFUSAL)
    await ask('hello all', GROUP)
    const place = { guild: { id: 'group' }, channel: { id: 'group', type: 0 } }
    bot.dispatch(bot.session({ type: 'guild-member-added', user: { id: 'bob' }, ...place }))
    const [{ origin, outcome }] = await ledger('turn')
    assert.deepEqual([origin, outcome, bot.sent], ['event', 'failed', []])
  })

  it('stays quiet if its judge cannot be asked, and names the limit', async () => {
    const agents = { gm: { 'agent.acl': 'will { judge = "nobody:nothing" }' } }
    const { ask, bot, model, ledger } = await start({ agents })
    await ask('anyone there?', GROUP)
    const [{ reason, judgement }] = await ledger('decision')
    const limit = host.name === 'agentdir-host' ? 'unknown-judge' : 'no-judge'
    assert.deepEqual([reason, judgement.error], ['judge-failed', `host limit ${limit}`])
    assert.deepEqual([bot.sent, model.requests], [[], []])
  })

  it('leaves two members to talk to each other', async () => {
    const agents = { gm: { 'agent.acl': 'will { ambient = 0.000000001 }' } }
    const { ask, ledger } = await start({ agents })
    const from = (userId: string) => ({ ...GROUP, userId })
    await ask('<at id="bob"/> tonight?', from('alice'))
    await ask('sure', from('bob'))
    await ask('at eight then', from('alice'))
    await ask('nice weather', from('carol'))
    await ask('is it?', { ...from('dave'), quote: { id: 'earlier', user: { id: 'carol' } } })
    await ask('it is', from('carol'))
    const held = (await ledger('decision', 6)).map(({ reason }) => reason === 'between-others')
    assert.deepEqual(held, [true, true, true, false, true, true])
  })
})
