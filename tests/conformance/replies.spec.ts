import assert from 'node:assert/strict'
import { textsOf } from '../support/model'
import { PNG, shareSuite } from '../support/suite'
import { until } from '../support/wait'
import { HOSTS } from './hosts'
import { allTextOf } from './on-each-host'

const picture = Buffer.from(PNG, 'base64')
const friend = {
  'agent.acl': 'replies { bubbles = true }',
  'stickers/开心.png': picture,
  'stickers/descriptions.txt': '开心: 高兴 laughing',
}
/** The second bubble takes seconds to type. */
const STORY = `先说第一件事。${'然后是很长的第二件事'.repeat(4)}。最后一件。`

for (const host of HOSTS) {
  describe(`bubbles and stickers, on ${host.name}`, () => {
    const member = shareSuite({ agents: { friend }, host })

    it('sends short messages and a sticker, with one call of the model', async () => {
      const { ask, bot, model } = member()
      model.script('好耶！走吧。 [sticker: 很高兴]')
      await ask('去玩吗')
      await until(() => bot.sent.length === 3)
      const [stickers, words] = [true, false].map((isPicture) =>
        bot.sent.filter(({ content }) => content.includes(PNG) === isPicture),
      )
      assert.deepEqual(
        [words.map(({ text }) => text), stickers.length, model.requests.length],
        [['好耶！', '走吧。'], 1, 1],
      )
      assert.match(allTextOf(model.requests[0]), /\[sticker: name\]\. You have: 开心\./)
    })

    it('leaves out a sticker that it does not have', async () => {
      const { ask, bot, model } = member()
      model.script('出发【表情包：开车】')
      await ask('走')
      await until(() => bot.sent.length > 0)
      assert.deepEqual(
        bot.sent.map(({ content }) => content),
        ['出发'],
      )
    })

    if (host.generation !== 'own') return

    it('drops the rest when the member goes on, and remembers only what it said', async () => {
      const { ask, bot, model } = member()
      model.script(`${STORY}[sticker: 开心]`, '好吧')
      const first = ask('讲讲')
      await until(() => bot.sent.length === 1)
      await Promise.all([first, ask('算了，不用讲了')])
      assert.deepEqual(
        bot.sent.map(({ text }) => text),
        ['先说第一件事。', '好吧'],
      )
      assert.deepEqual(textsOf(model.requests[1], 'assistant'), ['先说第一件事。'])
      assert.match(allTextOf(model.requests[1]), /broke off/)
    })
  })
}
