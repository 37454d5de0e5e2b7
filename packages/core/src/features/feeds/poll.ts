import type { Feed } from '@agentdir/directory'
import { Time } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Kernel } from '../../kernel/kernel'
import { storageKey } from '../../kernel/koishi/channel'
import { grantedHostsFor } from '../http'
import type { Conditions, Downloader } from './download'
import type { Failure, Item } from './item'
import { readNews } from './reading'
import type { FeedStore } from './store'

/** How far the clocks of two machines may differ. Beyond it, ours was set back. */
export const SKEW_MS = 5 * Time.minute

export type PollParts = { store: FeedStore } & Pick<
  Kernel,
  'now' | 'log' | 'lifetime' | 'grants' | 'variables'
>

/** An agent's feed. */
export interface Subscription {
  agent: Snapshot
  feed: Feed
}

/** What is known of a feed. Its address is only there as a hash, since it may hold a key. */
export interface FeedState {
  polled?: { source: string; at: number }
  /** Of the last poll. */
  failure?: Failure
  /** Of the last poll that worked. */
  read?: { source: string; conditions: Conditions; title: string }
  seen: string[]
  /** How many new items it has had, which numbers them. */
  count: number
  /** The last of those, oldest first. */
  items: Item[]
}

const UNKNOWN: FeedState = { seen: [], count: 0, items: [] }

export function isGranted(
  { grants }: Pick<Kernel, 'grants'>,
  { agent, feed }: Subscription,
): boolean {
  return grants.granted(agent).some(({ kind, name }) => kind === 'feed' && name === feed.name)
}

/** Fetches a feed if that is due, or with `atOnce`, and no other process does. Gives what is known. */
export async function poll(
  parts: PollParts,
  { agent, feed }: Subscription,
  download: Downloader,
  atOnce = false,
): Promise<FeedState> {
  const { store, variables, lifetime } = parts
  const { url } = feed
  const address = (typeof url === 'string' ? url : variables.read(agent, url.env))?.trim() ?? ''
  const source = storageKey(address)
  const known = await store.read(storageKey(agent.id, feed.name), UNKNOWN)
  const now = parts.now()
  if (!atOnce && !isDue(known.value, feed, source, now)) return known.value

  const claimed = await store.save(known, { ...known.value, polled: { source, at: now } })
  if (!claimed) return known.value
  const state = await update(parts, { agent, feed }, claimed.value, { address, source, download })
  if (lifetime.aborted) return known.value

  const { failure } = state
  // A failure is told once while it lasts, and again if another address fails too.
  const isTold = known.value.failure && known.value.polled?.source === source
  if (failure && !isTold) tellOfFailure(parts, { agent, feed }, failure)
  if (!failure && isTold) parts.log.info('feeds.recovered', { agent: agent.name, feed: feed.name })
  if (JSON.stringify(state) === JSON.stringify(claimed.value)) return state
  return (await store.save(claimed, state))?.value ?? known.value
}

function isDue({ polled, failure }: FeedState, feed: Feed, source: string, now: number): boolean {
  if (polled?.source !== source || polled.at > now + SKEW_MS) return true
  return now >= polled.at + Math.max(feed.intervalMs, failure?.waitMs ?? 0)
}

async function update(
  parts: PollParts,
  { agent, feed }: Subscription,
  before: FeedState,
  { address, source, download }: { address: string; source: string; download: Downloader },
): Promise<FeedState> {
  const { log, lifetime } = parts
  const { read, seen } = before
  const got = await download({
    address,
    conditions: read?.source === source ? read.conditions : {},
    grantedHosts: (url) => grantedHostsFor({ ...parts, agent }, url),
    now: parts.now(),
    signal: lifetime,
  })
  if (got === 'unchanged') return { ...before, failure: undefined }
  if ('cause' in got) return { ...before, failure: got }

  // A relative link must not carry a key from the feed's address into the chat.
  const { origin, pathname } = new URL(got.url)
  const base = typeof feed.url === 'string' ? origin + pathname : origin
  const { bytes, contentType, conditions } = got
  const { maxItems } = feed
  const news = await readNews({ bytes, contentType, base, seen, maxItems }, lifetime)
  if ('cause' in news) return { ...before, failure: news }

  const names = { agent: agent.name, feed: feed.name }
  const state = {
    ...before,
    failure: undefined,
    read: { source, conditions, title: news.title },
    seen: news.seen,
  }
  // A new address with items that were seen is the same feed, as after a change of mirror.
  if (read?.source !== source && !news.overlaps) {
    log.info('feeds.following', { ...names, count: news.count })
    return state
  }
  if (news.resurfaced > 0) log.info('feeds.resurfaced', { ...names, count: news.resurfaced })
  const items = [...before.items, ...news.items].slice(-maxItems)
  return { ...state, count: before.count + news.count, items }
}

function tellOfFailure({ log }: PollParts, { agent, feed }: Subscription, failure: Failure): void {
  const { cause, status, detail } = failure
  const variable = typeof feed.url === 'string' ? '' : feed.url.env
  const problem = log.text(`feeds.causes.${cause}`, { status, variable })
  const reason = detail ? `${problem} (${detail})` : problem
  log.warn('feeds.failed', { agent: agent.name, feed: feed.name, reason })
}
