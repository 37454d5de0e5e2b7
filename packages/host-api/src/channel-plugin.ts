import type { Awaitable, Bot } from 'koishi'
import type { AgentPlugin } from './agent-plugin'
import type { ChannelScope } from './records'

/** YesImBot's own types accept it too. A tool's schema must then come from its AI SDK. */
export interface ChannelPlugin {
  /**
   * `(scope, bot) => Awaitable<AgentPlugin | null>`, which runs once for each runtime. `null` stays
   * out of the channel; a throw kills the channel.
   */
  setup: Overloads['setup'] | SetupHint
}

type Arguments = [scope: ChannelScope, bot: Bot]
type Named = Pick<AgentPlugin, 'name'>

/**
 * YesImBot types messages and schemas by its own copy of the AI SDK, which we can only describe.
 * An author must meet both overloads, and a caller can use only the second. YesImBot's types are
 * content with the first, which leaves the hooks out.
 */
interface Overloads {
  setup(scope: never, bot: never): Awaitable<Named | null>
  setup(...args: Arguments): Awaitable<AgentPlugin | null>
}

/**
 * Without `noImplicitAny`, TypeScript infers nothing from overloads, and would take `enforce: 'pre'`
 * for any string. It infers from this instead: a plugin or a promise of one, each posing as the other.
 */
type SetupHint = (
  ...args: Arguments
) => (AgentPlugin & Promise<null>) | (Promise<AgentPlugin | null> & Named)
