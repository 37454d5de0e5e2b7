import type { StandIn } from '../../../tests/providers'
import { startHost } from './support'

/** The host with a strict stand-in, which says `ok`. `events` are the runtimes' own. */
export async function startHostOn(provider: StandIn, plugin = {}, { config = {}, ...more } = {}) {
  const events = []
  const init = ({ channel }) => channel.subscribe('internal', (event) => events.push(event))
  const { provider: entry, chatModel } = provider
  const options = { ...more, config: { providers: [entry], chatModel, ...config } }
  const host = await startHost({ init, ...plugin }, options)
  provider.otherwise('ok')

  /** Resolves to the replies to a message, and the requests that they took. */
  async function ask(content: string, from = {}) {
    const [sent, asked] = [host.bot.sent.length, provider.requests.length]
    await host.say(content, from)
    const requests = provider.requests.slice(asked)
    return { replies: host.replies().slice(sent), requests, last: requests.at(-1) }
  }
  return { ...host, ask, eventsOf: (type: string) => events.filter((it) => it.type === type) }
}
