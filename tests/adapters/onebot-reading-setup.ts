import assert from 'node:assert/strict'
import { AT_BOT, segment, startOneBot } from './onebot-server'

export const CAROL = { user_id: 10004, nickname: 'carol', card: '卡罗尔' }
export const forward = (id: string) => segment('forward', { id })

export async function start(program?: 'NapCat' | 'LLOneBot') {
  const suite = await startOneBot(program)
  const { model, state, say } = suite
  model.otherwise('ok')
  /** What the model reads of a message to the bot, with its header. */
  async function read(message: object[], where?: object): Promise<string> {
    const before = model.requests.length
    await say([...message, AT_BOT], where)
    assert.equal(model.requests.length, before + 1)
    const { content } = model.requests.at(-1).messages.at(-1)
    const whole = typeof content === 'string' ? content : content.map((it) => it.text).join('')
    return whole.replace('<at id="20002"/>', '').replace(/asset:\/\/\w{32}/g, 'asset')
  }
  const content = async (...message: object[]) => (await read(message)).replace(/^.*\n> /, '')
  const asked = (action: string) => state.actions.filter((it) => it === action).length
  return { ...suite, read, content, asked }
}
