import assert from 'node:assert/strict'
import { promptOf, type ServiceName, startProvider } from '../../../tests/providers'
import { startHostOn } from './strict'

export const BAD = 'forbidden'
export const GROUP = { channelId: 'g' }
export const AT = '<at id="bot"/>'
export const NOTICE = /content filter refused that message/
export const isProbe = ({ system }) => system.startsWith('This is a test')

export async function start(plugin = {}, options = {}, service: ServiceName = 'deepseek') {
  const provider = await startProvider(service, { moderated: [BAD] })
  const host = await startHostOn(provider, plugin, options)
  const flagged = () => host.eventsOf('turn.moderated').map((event) => event.flagged)
  const talk = (content: string, from = {}) => host.say(content, { ...GROUP, ...from })
  const mention = (text = 'hello', from = {}) => host.ask(`${AT} ${text}`, { ...GROUP, ...from })

  /** The bot answers, and then does so with a single call. Resolves to the first of the two. */
  async function recovers() {
    const first = await mention('first')
    assert.deepEqual(first.replies, ['ok'])
    const second = await mention('second')
    assert.deepEqual([second.replies, second.requests.length], [['ok'], 1])
    return { ...first, prompt: promptOf(first.last) }
  }
  return { ...host, provider, flagged, talk, mention, recovers }
}
