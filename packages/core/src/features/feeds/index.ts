import type { Context } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import { Follower, type FollowerParts } from './follower'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { FeedStore } from './store'

export type { Downloader } from './download'
export type { Item } from './item'

export type Feeds = Pick<Follower, 'stage'>

type Parts = Omit<FollowerParts, 'ctx' | 'store'> & Pick<Kernel, 'clock' | 'hooks'>

/** Follows RSS, Atom and JSON feeds, and posts each new item once in each channel. */
export function apply(ctx: Context, kernel: Parts): Feeds {
  const follower = new Follower({ ...kernel, ctx, store: new FeedStore(ctx, kernel.now) })
  defineTexts(ctx, { enUS, zhCN })
  kernel.clock.add(ctx, follower)
  kernel.runs.users.add(ctx, ({ feeds }) => feeds.length > 0)
  kernel.hooks.add(ctx, {
    status: (session, agent) => follower.statusOf(session, agent),
    concerns: (agent, locale) => follower.concernsOf(agent, locale),
  })
  return follower
}
