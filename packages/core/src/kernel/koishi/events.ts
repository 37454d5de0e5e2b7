import type { Channel } from './channel'

/** A part of what `ctx.agentdir` tells, which has changed. */
export type Topic =
  | 'agents'
  | 'files'
  | 'host'
  | 'channels'
  | 'bindings'
  | 'grants'
  | 'holds'
  | 'mcp'
  | 'concerns'
  | 'schedules'
  | 'reminders'
  | 'notes'
  | 'state'
  | 'confirmations'
  | 'turns'
  | 'ledger'

declare module 'koishi' {
  interface Events {
    /** For whatever shows the bot's state. It can come many times a second. */
    'agentdir/changed'(topic: Topic): void
    /** An agent's folder was loaded, reloaded or removed. */
    'agentdir/agent-updated'(name: string): void
    'agentdir/bindings-updated'(): void
    /** The host was told to delete a channel's history. */
    'agentdir/chat-cleared'(channel: Channel): Promise<void>
  }
}
