import { messageOf } from '@agentdir/kit'
import type { Bot } from 'koishi'
import { Lookups } from '../util/lookups'
import type { Channel } from './channel'
import type { Log } from './log'

/** Which channel each Discord thread is in. Messages do not say, so the bot asks, once. */
export class Threads {
  private readonly parents: Lookups<string | undefined>

  constructor(log: Log) {
    this.parents = new Lookups(Infinity, (channel, error) =>
      log.warn('no-parent', { channel, reason: messageOf(error) }),
    )
  }

  withParent(channel: Channel): Channel {
    const parentId = mayBeThread(channel) && this.parents.get(channel.channelId)
    return parentId ? { ...channel, parentId } : channel
  }

  /** Makes `withParent` know the channel. */
  async lookUp(bot: Bot, channel: Channel): Promise<void> {
    if (!mayBeThread(channel)) return
    const { channelId } = channel
    await this.parents.fetch(channelId, async () => (await bot.getChannel(channelId)).parentId)
  }
}

function mayBeThread({ platform, direct }: Channel): boolean {
  return platform === 'discord' && !direct
}
