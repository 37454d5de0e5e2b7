import type { YesImBot } from '@agentdir/host-api'
import type { Context } from 'koishi'
import { LRUCache } from 'lru-cache'
import type { Kernel } from '../kernel/kernel'
import { type IncomingMessages, incomingOf } from '../kernel/koishi/incoming'
import type { HostChannel, TurnStart } from './host-channel'

/**
 * What joins the host's live runtimes to this plugin. YesImBot keeps calling the hooks of a plugin
 * that was disposed, so the link outlives us, and a reloaded plugin picks it up again. Channels go
 * by their keys.
 */
export interface HostLink {
  /** Absent while the plugin is disposed. */
  kernel?: Kernel
  /** Koishi's live list, which is slow to get from a context. */
  readonly bots: Context['bots']
  readonly incoming: IncomingMessages
  readonly channels: Map<string, HostChannel>
  /** Channels that the host runs without us, and cannot set up anew. */
  readonly missed: Set<string>
  /** Whether the host ran for a while without us, and so may have more of those. */
  cameLate?: boolean
  /** When the plugin was last disposed. */
  leftAt?: number
  /** What our events that are on their way through the host stand for, by their ids. */
  readonly posted: Map<string, TurnStart>
  /** Channels for which the host has just set up our Will. */
  readonly willed: Set<string>
  /** The bot's recent messages, by `sentKey`: not every platform says whose message a quote is. */
  readonly sent: LRUCache<string, true>
}

const REMEMBERED_SENDS = 4000

const links = new WeakMap<Context, HostLink>()

export function linkOf(ctx: Context): HostLink {
  const link = links.get(ctx.root) ?? {
    bots: ctx.root.bots,
    incoming: incomingOf(ctx),
    channels: new Map(),
    missed: new Set(),
    posted: new Map(),
    willed: new Set(),
    sent: new LRUCache({ max: REMEMBERED_SENDS }),
  }
  links.set(ctx.root, link)
  return link
}

/** Declaring the service on `Context` would clash with the real host's own declaration. */
export function serviceOf(ctx: Context): YesImBot | undefined {
  return ctx.get('yesimbot') as YesImBot | undefined
}

export function sentKey(platform: string, channelId: string, messageId: string): string {
  return `${platform}:${channelId}:${messageId}`
}
