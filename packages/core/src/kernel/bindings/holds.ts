import { type Channel, channelKey, parentKey } from '../koishi/channel'
import type { Settings } from '../koishi/settings'

export type Hold = { kind: 'paused' } | { kind: 'muted'; until: number }

/** Where a group's admins have silenced the agent. A thread is held with its channel. */
export class Holds {
  constructor(
    private readonly settings: Settings,
    private readonly now: () => number,
  ) {}

  on(channel: Channel): Hold | undefined {
    const keys = [channelKey(channel), parentKey(channel)]
    if (keys.some((key) => this.settings.get('pause', key))) return { kind: 'paused' }
    const until = Math.max(...keys.map((key) => this.settings.get('mute', key) ?? 0))
    return until > this.now() ? { kind: 'muted', until } : undefined
  }

  pause(channel: Channel): Promise<void> {
    return this.settings.set('pause', channelKey(channel), true)
  }

  mute(channel: Channel, ms: number): Promise<void> {
    return this.settings.set('mute', channelKey(channel), this.now() + ms)
  }

  async lift(channel: Channel): Promise<void> {
    await this.settings.delete('pause', channelKey(channel))
    await this.settings.delete('mute', channelKey(channel))
  }
}
