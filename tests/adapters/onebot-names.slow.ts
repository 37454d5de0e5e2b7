import assert from 'node:assert/strict'
import { textsOf } from '../support/model'
import { until } from '../support/wait'
import { AT_BOT, BOB, segment, startOneBot, text } from './onebot-server'

describe('a OneBot program that never gives names', () => {
  it("delays two members' messages once, and keeps their order", async () => {
    const { say, state, model } = await startOneBot()
    model.otherwise('Fine.')
    const never = new Promise(() => {})
    state.delays = { get_group_info: never, get_group_member_info: never }
    const stranger = segment('at', { qq: '404' })
    const fromBob = { message_type: 'group', group_id: 555, user_id: BOB.user_id, sender: BOB }
    void say([stranger, text(' first')])
    await until(() => state.actions.includes('get_group_member_info'))
    void say([AT_BOT, stranger, text(' second')], fromBob)
    await until(() => state.sent.length > 0, 'the answer')

    const talk = textsOf(model.requests[0], 'user').join('\n')
    assert.match(talk, /<at id="404"\/> first[^]*sender="Bob"[^]*<at id="404"\/> second/)
    assert.equal(state.actions.filter((it) => it === 'get_group_member_info').length, 1)
  })
})
