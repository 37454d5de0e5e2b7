import type { Awaitable, Session } from 'koishi'
import type { TurnResult } from './messages'
import type { ChannelInput, ChannelScope } from './records'

export interface WillState {
  activeTurnId: string | null
}

export interface WillEngine {
  /** Not to be called. It lets YesImBot's types accept the engine: their `elements` is readonly. */
  decide(input: never, state: WillState): Awaitable<'wait' | 'trigger'>
  /** Runs in the channel's serial queue. A `trigger` during a turn joins that turn. */
  decide(input: ChannelInput, state: WillState): Awaitable<'wait' | 'trigger'>
  /** Follows a successful turn that `decide` started. */
  observe?(result: TurnResult): Awaitable<void>
}

/** The first plugin to match, by ascending `priority`, serves the channel for the runtime's life. */
export interface WillPlugin {
  priority: number
  match(session: Session): boolean
  /** Missing on an older YesImBot, where a runtime that a `post` created therefore keeps the default engine. */
  matchContext?(scope: ChannelScope): boolean
  setup(scope: ChannelScope): Awaitable<WillEngine>
}
