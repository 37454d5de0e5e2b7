import type { Downloader, Item } from '../../features/feeds'
import type { Channel } from '../../kernel/koishi/channel'
import { Mistake } from './format'
import type { Stage } from './stage'

/** Has a feed that was followed before list these items. No request is made, even with trust. */
export async function publish(
  { kernel, features, options }: Stage,
  channel: Channel,
  name: string,
  items: Partial<Item>[],
): Promise<void> {
  const agent = kernel.bindings.agentFor(channel)
  const feed = agent?.feeds.find((candidate) => candidate.name === name)
  if (!agent || !feed) throw new Mistake(['feed'], options.texts('no-feed', { name }))
  // What a first poll finds is never posted.
  await features.feeds.stage({ agent, feed }, channel, listing(name, []))
  await features.feeds.stage({ agent, feed }, channel, listing(name, items))
}

function listing(title: string, staged: Partial<Item>[]): Downloader {
  const items = staged.map(({ link, author, date, categories, ...texts }) => ({
    ...texts,
    url: link,
    authors: author ? [{ name: author }] : undefined,
    date_published: date,
    tags: categories,
  }))
  const feed = { version: 'https://jsonfeed.org/version/1.1', title, items }
  const bytes = Buffer.from(JSON.stringify(feed))
  return async () => ({ bytes, url: 'https://example.com/', conditions: {} })
}
