// Platforms ban an account that sends too fast. Every host, and every command's answer, sends through
// Koishi's `before-send`, so that is where a message waits for its turn.

import { type Bot, type Context, Time, type Universal } from 'koishi'
import { type Channel, channelKey, channelOf } from './channel'
import { incomingOf } from './incoming'
import type { Log } from './log'

const DEFAULT_PER_MINUTE = 60
/** Unless the operator sets a cap, the others have none: a terminal or a sandbox bans nobody. */
const STRICT_PLATFORMS = ['onebot', 'qq', 'qqguild', 'discord']
/** The rest of a minute's messages is kept for answers, so that a burst of posts delays none. */
const SHARE_OF_POSTS = 2 / 3

/** In the order of who goes first. A notice has no end to its wait, but a channel has only one. */
const MAX_WAIT_MS = { notice: undefined, answer: 90 * Time.second, post: 5 * Time.minute }
type Kind = keyof typeof MAX_WAIT_MS

/** One account's messages of the last minute, and those that wait. */
class SendQueue {
  private readonly recent = new Map<NodeJS.Timeout, Kind>()
  private readonly waiting: Record<Kind, Set<(mayGo: boolean) => void>> = {
    notice: new Set(),
    answer: new Set(),
    post: new Set(),
  }

  constructor(public perMinute: number) {}

  /** Counts every kind, since a post passes for an answer while its channel has a message open. */
  get isBusy(): boolean {
    return this.recent.size >= this.perMinute * SHARE_OF_POSTS
  }

  /** Counts a message that goes now. */
  count(kind: Kind): void {
    const timer = setTimeout(() => {
      this.recent.delete(timer)
      this.advance()
    }, Time.minute).unref()
    this.recent.set(timer, kind)
  }

  /** Resolves to true when the message may go, or to false when it has waited too long. */
  admit(kind: Kind): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (mayGo: boolean): void => {
        clearTimeout(timer)
        this.waiting[kind].delete(settle)
        resolve(mayGo)
      }
      const timer = MAX_WAIT_MS[kind] && setTimeout(settle, MAX_WAIT_MS[kind], false).unref()
      this.waiting[kind].add(settle)
      this.advance()
    })
  }

  close(): void {
    for (const timer of this.recent.keys()) clearTimeout(timer)
    for (const line of Object.values(this.waiting)) line.forEach((settle) => settle(false))
  }

  private advance(): void {
    for (const kind of Object.keys(MAX_WAIT_MS) as Kind[]) {
      for (const settle of this.waiting[kind]) {
        if (!this.hasRoomFor(kind)) break
        this.count(kind)
        settle(true)
      }
    }
  }

  private hasRoomFor(kind: Kind): boolean {
    if (this.recent.size >= this.perMinute) return false
    if (kind !== 'post') return true
    const posts = [...this.recent.values()].filter((it) => it === 'post')
    return posts.length < this.perMinute * SHARE_OF_POSTS
  }
}

const queuesByApp = new WeakMap<Context, Map<string, SendQueue>>()

/** By account. They belong to the app, so a reload neither drops what waits nor begins a new minute. */
function queuesOf({ root }: Context): Map<string, SendQueue> {
  const queues = queuesByApp.get(root) ?? new Map<string, SendQueue>()
  queuesByApp.set(root, queues)
  return queues
}

export function accountOf({ platform, selfId }: Channel): string {
  return `${platform}:${selfId}`
}

/** Whether what is left of an account's minute should be kept for answers. */
export function isAccountBusy(ctx: Context, channel: Channel): boolean {
  return queuesOf(ctx).get(accountOf(channel))?.isBusy ?? false
}

interface Parts {
  log: Log
  lifetime: AbortSignal
  bindings: { agentFor(channel: Channel): unknown }
}

/** All of an account's messages count, but only those to a channel with an agent are held back. */
export function limitSendRate(ctx: Context, perMinute: number | undefined, parts: Parts): void {
  const { log, lifetime, bindings } = parts
  const incoming = incomingOf(ctx)
  const queues = queuesOf(ctx)
  /** The options of the notices that are on their way, by channel. */
  const notices = new Map<string, Universal.SendOptions>()
  ctx.on('dispose', () => {
    if (ctx.root.lifecycle.isActive) return
    queues.forEach((queue) => queue.close())
    queues.clear()
  })

  function tellOfDrop(bot: Bot, channel: Channel, { session }: Universal.SendOptions): void {
    const key = channelKey(channel)
    if (notices.has(key)) return
    const options = { session }
    notices.set(key, options)
    const notice = ctx.i18n.render(session?.locales ?? [], ['agentdir.sends-dropped'], {})
    bot
      .sendMessage(channel.channelId, notice, session?.event.referrer, options)
      .catch((error) => log.report('cannot tell a chat of dropped messages', error))
      .finally(() => notices.delete(key))
  }

  ctx.on('before-send', async (outgoing, options) => {
    const where = channelOf(outgoing)
    if (!perMinute && !STRICT_PLATFORMS.includes(where.platform)) return
    const limit = perMinute ?? DEFAULT_PER_MINUTE
    const account = accountOf(where)
    const queue = queues.get(account) ?? new SendQueue(limit)
    queues.set(account, queue)
    queue.perMinute = limit

    // A message that answers none does not say whether its channel is direct.
    const guesses = options.session ? [where] : [where, { ...where, direct: true }]
    const channel = guesses.find((it) => bindings.agentFor(it))
    if (!channel) return queue.count('answer')
    const isNotice = notices.get(channelKey(channel)) === options
    const isAnswer = options.session?.event.message?.id || incoming.in(channel).length > 0
    if (await queue.admit(isNotice ? 'notice' : isAnswer ? 'answer' : 'post')) return
    if (lifetime.aborted) throw new Error('agentdir stopped while the message waited its turn')

    tellOfDrop(outgoing.bot, channel, options)
    // Whoever sent it logs and records this, as any failure to send.
    throw new Error(log.text('log.send-rate', { account, limit }))
  })
}
