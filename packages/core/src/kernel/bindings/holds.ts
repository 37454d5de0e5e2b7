import type { Context } from 'koishi'
import { isOnline } from '../koishi/bots'
import { type Channel, channelKey, parentKey } from '../koishi/channel'
import type { Settings, SettingsOf } from '../koishi/settings'
import { refusal } from '../locales'

export type Hold = { kind: 'paused' } | { kind: 'muted'; until: number }

/** What keeps an agent from speaking in a channel. */
export type Obstacle = 'offline' | Hold['kind']

/** Where a group's admins have silenced the agent. A thread is held with its channel. */
export class Holds {
  private readonly pauses: SettingsOf<true>
  /** Until when, in milliseconds. */
  private readonly mutes: SettingsOf<number>

  constructor(
    private readonly ctx: Context,
    settings: Settings,
    private readonly now: () => number,
  ) {
    this.pauses = settings.open('pause', 'holds')
    this.mutes = settings.open('mute', 'holds')
  }

  on(channel: Channel): Hold | undefined {
    const keys = [channelKey(channel), parentKey(channel)]
    if (keys.some((key) => this.pauses.get(key))) return { kind: 'paused' }
    const until = Math.max(...keys.map((key) => this.mutes.get(key) ?? 0))
    return until > this.now() ? { kind: 'muted', until } : undefined
  }

  obstacleIn(channel: Channel): Obstacle | undefined {
    return isOnline(this.ctx, channel) ? this.on(channel)?.kind : 'offline'
  }

  /** Throws the obstacle, for an operator who asks for something to be said now. */
  requireClear(channel: Channel): void {
    const obstacle = this.obstacleIn(channel)
    if (obstacle) throw refusal(obstacle)
  }

  pause(channel: Channel): Promise<void> {
    return this.pauses.set(channelKey(channel), true)
  }

  mute(channel: Channel, ms: number): Promise<void> {
    return this.mutes.set(channelKey(channel), this.now() + ms)
  }

  async lift(channel: Channel): Promise<void> {
    await this.pauses.delete(channelKey(channel))
    await this.mutes.delete(channelKey(channel))
  }
}
