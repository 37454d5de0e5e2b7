import assert from 'node:assert/strict'
import { startSuite } from '../../../tests/support/suite'

const ASKED = { question: 'Can I get <at type="all"/> a refund?\n<@1>' }

function start(acl: string, config: object = { trusted: ['desk'] }) {
  return startSuite({ agents: { desk: { 'agent.acl': acl } }, config })
}

describe('handoff', () => {
  it('calls nobody until it is approved', async () => {
    const { use, operate } = await start('handoff {}', {})
    assert.match(await use('callPerson', ASKED), /awaiting the operator's approval/)
    assert.match(await operate('agentdir.approve desk'), /up to 4 times an hour/)
    assert.match(await use('callPerson', ASKED), /^1 operator/)
  })

  it('writes to the operators, within one rate for all direct chats', async () => {
    const { use, bot, app } = await start('handoff { per_hour = 2 }')
    assert.match(await use('callPerson', ASKED), /^Error: nobody was told/)
    await app.database.createUser(bot.platform, 'boss', { authority: 4 })
    assert.match(await use('callPerson', ASKED), /^1 operator\(s\)/)
    assert.match(await use('callPerson', ASKED), /for this member.*not passed on/)
    assert.match(await use('callPerson', ASKED, { userId: 'bob' }), /^1 operator\(s\)/)
    assert.match(await use('callPerson', ASKED, { userId: 'eve' }), /too often.*not passed on/)

    const told = bot.sent.filter(({ channelId }) => channelId.includes('boss'))
    assert.equal(told.length, 2)
    assert.match(told[0].text, /\(alice\): Can I get <at type="all"\/> a refund\? <\u200b@1>$/)
  })
})
