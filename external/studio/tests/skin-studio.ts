import { h } from 'koishi'
import * as studio from 'koishi-plugin-agentdir-studio'
import { startSuite } from '../../../tests/support/suite'

export const at = (data, x, y, width = 64) => [...data.subarray((y * width + x) * 4).subarray(0, 4)]
export const bytesOf = ({ attrs }) => Buffer.from(attrs.src.split(',')[1], 'base64')

export async function startStudio({ acl = '', uses = '', baseDir = undefined } = {}) {
  const suite = await startSuite({
    agents: {
      painter: {
        'agent.acl': `uses { bridges = ["studio.skin"] ${uses} }\ncollaboration {}\n${acl}`,
      },
    },
    baseDir,
    config: { trusted: ['painter'] },
    koishi: { i18n: { locales: ['en-US'] } },
    load: (app) => void app.plugin(studio),
  })
  await suite.app.lifecycle.flush()
  const say = async (text, from?) => (await suite.ask(text, from)).join('\n')
  const lastSent = (type) =>
    suite.bot.sent.flatMap(({ elements }) => h.select(elements, type)).at(-1)
  const call = (method, input = {}) =>
    suite.evaluate(`return CS.studio.skin.${method}(${JSON.stringify(input)})`)
  return { ...suite, say, lastSent, call }
}
