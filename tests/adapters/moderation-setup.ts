import type { Host } from '../conformance/hosts'
import { callTool, textsOf } from '../support/model'
import { until } from '../support/wait'
import { AT_BOT, startOneBot, text } from './onebot-server'

export const BOSS = { user_id: 10009, nickname: 'Boss', card: '', role: 'admin' }

/** Has the model make one call, and gives what came back once the turn is over. */
export async function callWith({ model }, input: object, say: () => Promise<unknown>) {
  model.reset()
  model.script(callTool('moderateGroup', input), 'Fine.')
  await say()
  return textsOf(await until(() => model.requests[1], 'the result'), 'tool').at(-1)
}

/** A QQ group with an admin, whose agent has this agent.acl. */
export async function startGroup(acl = 'moderation {}', files = {}, host?: Host) {
  const suite = await startOneBot('NapCat', host)
  const { state } = suite
  state.members.push({ ...BOSS })
  await suite.edit('gm', { ...files, 'agent.acl': acl })
  const say = (sender, message: object[], more = {}) =>
    suite.say(message, {
      message_type: 'group',
      group_id: 555,
      user_id: sender.user_id,
      sender,
      ...more,
    })
  const ask = (input: object, sender: object = BOSS, before: object[] = []) =>
    callWith(suite, input, () => say(sender, [...before, AT_BOT, text(' do it')]))
  const said = () => state.sent.map((parts) => parts.map(({ data }) => data.text ?? '').join(''))
  const question = () =>
    until(() => said().find((it) => /confirm|确认|yes \d/.test(it)), 'a question')
  return { ...suite, say, ask, said, question }
}
