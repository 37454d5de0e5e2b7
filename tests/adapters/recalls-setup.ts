import { textsOf } from '../support/model'
import { latch, until } from '../support/wait'
import { startOneBot } from './onebot-server'
import { storedText } from './stored'

const GROUP = { message_type: 'group', group_id: 555 }
export const NOTICE = { post_type: 'notice', self_id: 20002, user_id: 10001 }
export const lastRequest = (model) => textsOf(model.requests.at(-1)).join('\n')
export const untilGone = (baseDir: string, words: string) =>
  until(() => !storedText(baseDir).includes(words), `"${words}" to leave the disk`)

export async function startGroup() {
  const suite = await startOneBot()
  suite.model.otherwise('Fine.')
  const say = (message_id: number, message: object[], more = {}) =>
    suite.say(message, { ...GROUP, message_id, ...more })
  const recall = (message_id: number, operator_id = 10001) =>
    suite.server.push({
      ...NOTICE,
      notice_type: 'group_recall',
      group_id: 555,
      operator_id,
      message_id,
    })
  return { ...suite, say, recall }
}

/** Keeps the model's next answer back until the latch is opened. */
export function holdAnswer(model, answer: string) {
  const thinking = latch()
  const asked = latch()
  model.script(() => (asked.open(), thinking.opened.then(() => answer)))
  return { asked: asked.opened, open: thinking.open }
}
