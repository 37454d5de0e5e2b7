import assert from 'node:assert/strict'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '../support/files'
import { startSuite } from '../support/suite'
import { ROOT } from './pages'

/** A d20 misses one face this many times in a row less than once in 10^11 runs. */
const MAX_ROLLS = 500

/** Lines of `name: text`, where the text may go on in further, indented lines. */
function messagesOf(chat: string) {
  return chat.split(/\n(?= {0,2}\S)/).map((message) => {
    const [, name, text] = /^ *(\S+): (.*)$/s.exec(message)
    return { name, text: text.replace(/\n +/g, '\n') }
  })
}

/** Says the members' lines to an example agent. Each must get the next line back, without a model. */
export async function replays(chat: string, agent: string) {
  const baseDir = tempFolder()
  cpSync(join(ROOT, 'agents', agent), join(baseDir, 'agents', agent), { recursive: true })
  const config = { bindings: [{ agent }], rateLimit: { commands: 2 * MAX_ROLLS } }
  const { ask, model } = await startSuite({ baseDir, config })

  const messages = messagesOf(chat)
  while (messages.length > 0) {
    const [{ name, text }, reply] = messages.splice(0, 2)
    const say = async () => (await ask(text, { userId: name, name, channelId: 'group' })).join('\n')
    let answer = await say()
    const rolls = text.startsWith('roll ') ? MAX_ROLLS : 1
    for (let roll = 1; roll < rolls && answer !== reply.text; roll++) answer = await say()
    assert.equal(answer, reply.text)
  }
  assert.deepEqual(model.requests, [])
}
