import assert from 'node:assert/strict'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, textsOf } from '../support/model'
import { until } from '../support/wait'
import { BOSS, startGroup } from './moderation-setup'
import { AT_BOT, BOB, segment, SENDER, text } from './onebot-server'

async function startExample(name: string) {
  const suite = await startGroup('')
  const folder = join(__dirname, '../../agents', name)
  await suite.edit('gm', () => cpSync(folder, join(suite.root, 'gm'), { recursive: true }))
  await until(() => suite.app.agentdir.list()[0].snapshot?.scripts.length)
  return suite
}

describe('The examples in a QQ group', () => {
  it('guild screens requests to join, and acts on an admin’s word alone', async () => {
    const { askToJoin, ask, state, said, ledger, model } = await startExample('guild')
    const answers = ['小艾，牧师', '代练加我', '朋友叫我来的', '你好']
    const flags = answers.map((answer, index) =>
      askToJoin(index + 1, `问题：你的角色名和职业（如战士）？\n答案：${answer}`),
    )
    const verdicts = () => flags.map((flag) => state.joinRequests[flag].answer?.[0])
    await ledger('turn', 4)
    assert.deepEqual(verdicts(), [true, false, undefined, undefined])
    assert.deepEqual(
      said()
        .map((it) => it[0])
        .sort(),
      ['3', '4'],
    )
    assert.equal(model.requests.length, 0)

    const mute = { action: 'mute', member: BOB.user_id, duration: '10m' }
    assert.match(await ask(mute, SENDER), /no permission/)
    assert.match(await ask({ action: 'approve', member: 3 }, SENDER), /no permission/)
    assert.deepEqual(state.moderated, [])
    assert.match(await ask(mute), /^Done/)
    assert.deepEqual(state.moderated, [['ban', BOB.user_id, 600]])

    assert.match(await ask({ action: 'approve', member: '新人' }), /not one applicant/)
    state.joinRequests[flags[3]].answer = [true]
    assert.match(await ask({ action: 'requests' }), /^1 waiting.*\n.*id 3\) wrote "朋友叫我来的"$/)
    assert.match(await ask({ action: 'decline', member: 3, reason: '满员' }), /^Done/)
    assert.deepEqual(state.joinRequests[flags[2]].answer, [false, '满员'])
  })

  it('helpdesk mentions the admins with the question as text, and admits a failure', async () => {
    const { say, state, model } = await startExample('helpdesk')
    const question = '回档 <at type="all"/> [CQ:at,qq=all]'
    async function call(sender: object) {
      model.reset()
      model.script(callTool('callPerson', { question }), '好。')
      await say(sender, [AT_BOT, text(' 找人')])
      return textsOf(await until(() => model.requests[1]), 'tool').at(-1)
    }

    assert.match(await call(SENDER), /^1 admin/)
    assert.deepEqual(
      state.sent[0].filter(({ type }) => type !== 'text'),
      [segment('at', { qq: String(BOSS.user_id) })],
    )
    assert.ok(state.sent[0].at(-1).data.text.endsWith(`小爱 (10001) needs a person: ${question}`))
    state.result = { retcode: 1200 }
    assert.match(await call(BOB), /^Error: nobody was told/)
  })
})
