import { isDeepStrictEqual } from 'node:util'
import type { Feed } from '@agentdir/directory'
import { type Element, type Session, Time } from 'koishi'
import type { Concern } from '../../kernel/agents/concern'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Timer } from '../../kernel/jobs/clock'
import { type TargetParts, targetsOf } from '../../kernel/jobs/targets'
import type { Kernel } from '../../kernel/kernel'
import { type Channel, storageKey } from '../../kernel/koishi/channel'
import { textFrom } from '../../kernel/util/localized'
import { formatTime } from '../../kernel/util/time'
import { channelsBehind, deliver, type DeliverParts, progressKey } from './deliver'
import { download, type Downloader } from './download'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { type FeedState, isGranted, poll, type PollParts, type Subscription } from './poll'

/** How soon a feed that is due is fetched, and a channel that was held up gets its items. */
const LOOK_MS = 15 * Time.second

const causeText = textFrom(enUS, zhCN, 'agentdir.feeds.causes')

type Latest = Pick<FeedState, 'polled' | 'failure'> | 'nowhere'

export type FollowerParts = PollParts & DeliverParts & TargetParts & Pick<Kernel, 'agents'>

/** Polls the granted feeds of the agents that serve somewhere, and has their new items posted. */
export class Follower implements Timer {
  readonly name = 'feeds'
  readonly everyMs = 250
  /** A reloaded agent has new feeds, which get a look at once. */
  private lookedAt = new WeakMap<Feed, number>()
  /** The keys of the polls and deliveries that are under way. */
  private readonly busy = new Set<string>()
  /** For `agentdir.status`, which cannot wait for the database. */
  private readonly latest = new WeakMap<Feed, Latest>()
  /** Only a folder test has any. */
  private readonly staged = new Map<Feed, { state: FeedState; retryAt?: number }>()

  constructor(private readonly parts: FollowerParts) {
    const lookAgain = (): void => void (this.lookedAt = new WeakMap())
    parts.ctx.on('bot-status-updated', lookAgain)
    parts.ctx.on('agentdir/changed', (topic) => {
      if (topic === 'grants' || topic === 'holds' || topic === 'bindings') lookAgain()
    })
  }

  async fire(only?: Channel): Promise<void> {
    if (only) return this.deliverStaged(only)
    const now = this.parts.now()
    for (const agent of this.parts.agents.snapshots()) {
      for (const feed of agent.feeds) {
        if (Math.abs(now - (this.lookedAt.get(feed) ?? 0)) < LOOK_MS) continue
        this.alone(storageKey(agent.id, feed.name), () => this.look({ agent, feed }))
      }
    }
  }

  upcoming(_from: number, channel: Channel): number[] {
    const hold = this.parts.holds.on(channel)
    const unmuted = hold?.kind === 'muted' ? hold.until : []
    return [...this.staged.values()].flatMap(({ retryAt = [] }) => [retryAt, unmuted].flat())
  }

  /** One poll of a folder test, whose channel stands for any that the feed names. */
  async stage(subscription: Subscription, channel: Channel, staged: Downloader): Promise<void> {
    const state = await poll(this.parts, subscription, staged, true)
    this.latest.set(subscription.feed, state)
    this.staged.set(subscription.feed, { state })
    await this.deliverStaged(channel)
  }

  /** Without the address, since a group reads these. */
  statusOf(session: Session, agent: Snapshot): Element[][] {
    return agent.feeds.map((feed) => {
      const line = (key: string, params?: object): Element[] =>
        session.i18n(`agentdir.feeds.${key}`, { name: feed.name, ...params })
      const latest = this.latest.get(feed)
      if (!isGranted(this.parts, { agent, feed })) return line('unapproved')
      if (latest === 'nowhere') return line('nowhere')
      if (!latest?.polled) return line('waiting')

      const { failure, polled } = latest
      const time = formatTime(agent.timezone, polled.at)
      if (!failure) return line('checked', { time })
      const params = { ...failure, variable: typeof feed.url === 'string' ? '' : feed.url.env }
      const problem = session.i18n(`agentdir.feeds.causes.${failure.cause}`, params)
      return line('failing', { time, problem })
    })
  }

  concernsOf(agent: Snapshot, locale: string): Concern[] {
    return agent.feeds.flatMap((feed): Concern[] => {
      const failure = this.failureOf(feed)
      // A missing variable is a concern of its own.
      if (!failure || failure.cause === 'unset' || !isGranted(this.parts, { agent, feed }))
        return []
      const { cause, detail, status = '' } = failure
      const variable = typeof feed.url === 'string' ? '' : feed.url.env
      const text = causeText(locale, cause, { status, variable })
      // An address from `env()` is mended where values are typed.
      const file = variable ? undefined : agent.settingsFile
      return [{ kind: 'feed', name: feed.name, text, detail: variable ? undefined : detail, file }]
    })
  }

  private failureOf(feed: Feed): FeedState['failure'] {
    const latest = this.latest.get(feed)
    return latest === 'nowhere' ? undefined : latest?.failure
  }

  private note(feed: Feed, latest: Latest): void {
    const before = this.failureOf(feed)
    this.latest.set(feed, latest)
    if (isDeepStrictEqual(before, this.failureOf(feed))) return
    this.parts.ctx.emit('agentdir/changed', 'concerns')
  }

  private async look(subscription: Subscription): Promise<void> {
    const { parts } = this
    const { agent, feed } = subscription
    this.lookedAt.set(feed, parts.now())
    if (!isGranted(parts, subscription)) return
    await parts.store.prune()
    const targets = await targetsOf(parts.ctx, parts, agent, feed, 0)
    if (targets.length === 0) return this.note(feed, 'nowhere')

    const state = await poll(parts, subscription, download)
    this.note(feed, { polled: state.polled, failure: state.failure })
    const channels = targets.map(({ channel }) => channel)
    for (const channel of await channelsBehind(parts, subscription, state, channels)) {
      const key = progressKey(subscription, channel)
      this.alone(key, () => deliver(parts, subscription, state, channel))
    }
  }

  private async deliverStaged(channel: Channel): Promise<void> {
    const agent = this.parts.bindings.agentFor(channel)
    for (const [feed, staged] of this.staged) {
      if (agent) staged.retryAt = await deliver(this.parts, { agent, feed }, staged.state, channel)
    }
  }

  /** Starts the work unless it is under way, so that a slow site or channel holds up no other. */
  private alone(key: string, work: () => Promise<unknown>): void {
    if (this.busy.has(key)) return
    this.busy.add(key)
    work()
      .catch((error) => this.parts.log.report('cannot keep the feeds', error))
      .finally(() => this.busy.delete(key))
  }
}
