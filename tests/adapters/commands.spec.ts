import assert from 'node:assert/strict'
import * as help from '@koishijs/plugin-help'
import { textsOf } from '../support/model'
import { scriptAgent } from '../support/suite'
import { startDiscord } from './discord'
import { AT_BOT, startOneBot, text } from './onebot-server'
import { BOT_MENTION, startQQ } from './qq'

const SAYER = scriptAgent(
  'const run = (ctx, { text }) => text',
  ['state'],
  'command = "say"\ninputs = { text = { type = "string" } }',
)

async function startOnQQ(all: boolean) {
  const suite = await startQQ()
  let id = 0
  const tell = (words: string) =>
    suite.say(`m${++id}`, {
      all,
      content: `${all ? `<@${BOT_MENTION.id}>` : ''} ${words}`,
      mentions: all ? [BOT_MENTION] : undefined,
    })
  return { ...suite, tell, answers: () => suite.sent.map(({ content }) => content) }
}

/** In each, `tell` mentions the bot in a group, and `answers` gives all that the bot has said. */
const PLATFORMS = {
  async OneBot() {
    const suite = await startOneBot()
    const tell = (words: string) => suite.say([AT_BOT, text(` ${words}`)])
    return {
      ...suite,
      tell,
      answers: () =>
        suite.state.sent.map((message) => message.map(({ data }) => data.text).join('')),
    }
  },
  async "Discord, by the bot's role"() {
    const suite = await startDiscord()
    const tell = (words: string) => suite.say(`<@&71> ${words}`)
    return { ...suite, tell, answers: () => suite.sent.map(({ content }) => content) }
  },
  'official QQ': () => startOnQQ(false),
  'official QQ, where the bot sees all': () => startOnQQ(true),
}

describe('a sentence and a command in full width', () => {
  for (const [name, start] of Object.entries(PLATFORMS)) {
    it(`are told apart on ${name}`, async () => {
      const { app, edit, model, tell, answers } = await start()
      app.koishi.config.prefix = ['/', '']
      app.plugin(help)
      await edit('gm', SAYER)
      model.otherwise('Rex.')

      await tell('help me pick a name')
      await tell('／ｓａｙ：你好，１ & ２')
      await tell('／ｈｅｌｐ　ｓａｙ')
      const [sentence, said, explained] = answers()
      assert.deepEqual([sentence, said], ['Rex.', '你好，１ & ２'])
      assert.match(explained, /^Usage: \/say/)
      assert.equal(model.requests.length, 1)
      assert.match(textsOf(model.requests[0], 'user')[0], /help me pick a name/)
    })
  }
})
