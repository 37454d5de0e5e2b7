import type { Feed } from '@agentdir/directory'
import { head } from '@agentdir/kit'
import { type Context, Time } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { type Channel, channelKey, storageKey } from '../../kernel/koishi/channel'
import { isAccountBusy } from '../../kernel/koishi/send-rate'
import type { Ending } from '../../kernel/turn/host'
import type { Item } from './item'
import { type FeedState, isGranted, SKEW_MS, type Subscription } from './poll'
import { type FeedStore, KEEP_MS, type Stored } from './store'

/** How long other processes leave a channel to the one that is posting, should it never finish. */
const LEASE_MS = 10 * Time.minute
/** After each failure in a row. Once these are used up, the item is left out. */
const RETRIES_MS = [Time.minute, 10 * Time.minute, Time.hour]
const LONGEST_REST_MS = Time.hour
/** A channel's progress is saved again after this long, so that it is not pruned. */
const RENEW_MS = KEEP_MS / 2
/** How much of its text stands for an item that has no title. */
const LEAD_CHARS = 200

export type DeliverParts = { ctx: Context; store: FeedStore } & Pick<
  Kernel,
  'now' | 'log' | 'bindings' | 'grants' | 'holds' | 'runs'
>

/** How far a channel has got in a feed. */
interface Progress {
  /** The number of the last item that is dealt with. */
  done: number
  /** How many items it did not get, and has yet to be told of. */
  leftOut: number
  failures: number
  restsUntil: number
}

/** The next message, and how far the channel has got once it is sent. */
interface Step {
  /** Without one, the message says how many were left out. */
  item?: Item
  from: Progress
  to: Progress
}

export function progressKey({ agent, feed }: Subscription, channel: Channel): string {
  return storageKey(agent.id, feed.name, channelKey(channel))
}

/** Those that `deliver` has work for. Mostly there are none, which takes one query to see. */
export async function channelsBehind(
  { store, now }: DeliverParts,
  subscription: Subscription,
  state: FeedState,
  channels: Channel[],
): Promise<Channel[]> {
  const behind = new Map(channels.map((channel) => [progressKey(subscription, channel), channel]))
  for (const { id, savedAt, value } of await store.readSaved<Progress>([...behind.keys()])) {
    const hasStep = nextStep(value, state, subscription.feed.maxItems)
    if (!hasStep && now() - savedAt <= RENEW_MS) behind.delete(id)
  }
  return [...behind.values()]
}

/**
 * Posts what a channel has not had yet, for as long as the agent can speak there. Gives the time of
 * the next try, if a post has failed.
 */
export async function deliver(
  parts: DeliverParts,
  subscription: Subscription,
  state: FeedState,
  channel: Channel,
): Promise<number | undefined> {
  const { store, runs, now } = parts
  const id = progressKey(subscription, channel)
  // A channel that is new to the feed has missed nothing.
  const start: Progress = { done: state.count, leftOut: 0, failures: 0, restsUntil: 0 }
  let stored: Stored<Progress> | undefined = await store.read(id, start)
  if (now() - stored.savedAt > RENEW_MS) stored = await store.save(stored, stored.value)

  while (stored) {
    const from: Stored<Progress> = stored
    const rest = from.value.restsUntil - now()
    if (rest > 0 && rest < LONGEST_REST_MS + SKEW_MS) return from.value.restsUntil
    const step = nextStep(from.value, state, subscription.feed.maxItems)
    if (!step) return undefined
    stored = await runs.queue(async () =>
      maySpeak(parts, subscription, channel)
        ? take(parts, subscription, state, { channel, stored: from, step })
        : undefined,
    )
  }
  return undefined
}

function nextStep(progress: Progress, { count, items }: FeedState, most: number): Step | undefined {
  if (progress.done >= count && progress.leftOut === 0) return undefined
  const done = Math.max(progress.done, count - Math.min(items.length, most))
  const from = { ...progress, done, leftOut: progress.leftOut + done - progress.done }
  const to = { done, leftOut: 0, failures: 0, restsUntil: 0 }
  if (from.leftOut > 0) return { from, to }
  return { item: items.at(done - count), from, to: { ...to, done: done + 1 } }
}

/** While it may not, the items wait unclaimed, where a stop cannot lose them. */
function maySpeak(parts: DeliverParts, subscription: Subscription, channel: Channel): boolean {
  const { ctx, bindings, holds, runs } = parts
  if (runs.isStopping || holds.obstacleIn(channel) || isAccountBusy(ctx, channel)) return false
  return (
    bindings.agentFor(channel)?.name === subscription.agent.name && isGranted(parts, subscription)
  )
}

/** The step is stored before it is taken, so that a crash cannot repeat a post. */
async function take(
  parts: DeliverParts,
  subscription: Subscription,
  state: FeedState,
  { channel, stored, step }: { channel: Channel; stored: Stored<Progress>; step: Step },
): Promise<Stored<Progress> | undefined> {
  const { store, runs, now } = parts
  const { agent, feed } = subscription
  const claimed = await store.save(stored, { ...step.to, restsUntil: now() + LEASE_MS })
  if (!claimed) return undefined

  let settled: Stored<Progress> | undefined
  const job = { agent: agent.name, name: `(feed ${feed.name})`, channel }
  const end = await runs.once(job, { slot: now(), item: String(claimed.revision) }, async () => {
    const ending = await post(parts, subscription, state, channel, step)
    // Within the run, since that is what a clean stop waits for.
    settled = await store.save(claimed, progressAfter(step, ending, feed, now()))
    return ending
  })
  if (!end) await store.save(claimed, stored.value)
  return settled
}

function progressAfter(
  { item, from, to }: Step,
  ending: Ending,
  feed: Feed,
  now: number,
): Progress {
  const { outcome, delivery } = ending
  const endedEarly = delivery === 'silent' && outcome !== 'done' && outcome !== 'stopped'
  if (delivery !== 'failed' && !endedEarly) return to

  const retry = RETRIES_MS[from.failures]
  // A script that failed half-way may have posted by itself.
  const isFinal = retry === undefined || (endedEarly && feed.script !== undefined)
  // The word on what was left out is never given up, so the items behind it outlast a long fault.
  if (item && isFinal) return { ...to, leftOut: 1 }
  return { ...from, failures: from.failures + 1, restsUntil: now + (retry ?? LONGEST_REST_MS) }
}

function post(
  { runs, log }: DeliverParts,
  { feed }: Subscription,
  state: FeedState,
  channel: Channel,
  { item, from }: Step,
): Promise<Ending> {
  const { name, script, prompt } = feed
  const cause = { origin: 'feed', name } as const
  const title = state.read?.title || name
  if (!item) {
    const reply = log.text('feeds.left-out', { title, count: from.leftOut })
    return runs.act(channel, cause, { reply })
  }
  if (script === undefined && prompt === undefined) {
    const lead = item.title || head(item.summary, LEAD_CHARS)
    return runs.act(channel, cause, { reply: `[${title}] ${lead}\n${item.link}`.trim() })
  }
  const facts = { about: 'The new item', data: { feed: name, feedTitle: title, ...item } }
  return runs.act(channel, cause, { script, prompt, history: `feed:${name}` }, facts)
}
