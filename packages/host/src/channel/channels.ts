import type { EventRecord, PostOptions, SendOptions, SendOutcome } from '@agentdir/host-api'
import { type Fragment, h, type Session, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { targetOfSession } from '../chat/inputs'
import { scopeOfRevision } from '../chat/recalls'
import { sendMessage } from '../chat/send'
import { type Host, logFailure } from '../host'
import { keyOf, type Scope, scopeOf, type Target } from '../scope'
import type { History } from '../storage/history'
import { Channel, type CompactOutcome } from './channel'
import { UnwantedChannels } from './unwanted'

const MAX_IDLE_CHANNELS = 200
const MAX_IDLE_MS = 30 * Time.minute

/** Routes messages and events to their channels, which exist only while they are in use. */
export class Channels {
  private readonly live = new Map<string, Channel>()
  /** By when they were last used. One that drops out is set up anew by its next input. */
  private readonly idle = new LRUCache<string, Channel>({
    max: MAX_IDLE_CHANNELS,
    ttl: MAX_IDLE_MS,
    ttlAutopurge: true,
    dispose: (channel, _key, reason) => {
      if (reason === 'evict' || reason === 'expire') channel.unload()
    },
  })
  private readonly unwanted = new UnwantedChannels()
  private closed = false

  constructor(private readonly host: Host) {}

  /** Takes any session, and acts on those that recall or edit messages. */
  followRecalls({ event }: Session): void {
    const [revision] = this.host.revisions.hear(event)
    if (revision) this.live.get(keyOf(scopeOfRevision(revision)))?.revise()
  }

  /** Resolves to whether the message led to a turn, once that turn is over. */
  async receive(session: Session): Promise<boolean> {
    const scope = scopeOf(targetOfSession(session))
    if (this.closed || this.unwanted.has(scope)) return false
    try {
      return await this.use(scope, (channel) => channel.receive(scope, session))
    } catch (error) {
      logFailure(this.host, 'a message', `${scope.platform}:${scope.channelId}`, error)
      return false
    }
  }

  async post(event: EventRecord, options: PostOptions = {}): Promise<void> {
    if (this.closed) return
    const scope = scopeOf(event)
    await this.use(scope, (channel) => channel.post(scope, event, options))
  }

  async send(target: Target, content: Fragment, options: SendOptions = {}): Promise<SendOutcome> {
    if (this.closed) return { delivered: false, error: 'the host has stopped' }
    const scope = scopeOf(target)
    const elements = h.normalize(content)
    const { session: replyTo, allowance, command } = options
    const outcome = await sendMessage(this.host, scope, elements, { replyTo, allowance })
    if (outcome.delivered && !this.closed)
      await this.use(scope, (channel) =>
        channel.note(scope, { elements, command }, options.sessionKey),
      )
    return outcome
  }

  history(scope: Scope): Promise<History | undefined> {
    return this.use(scope, (channel) => channel.history(scope))
  }

  compact(scope: Scope): Promise<CompactOutcome> {
    return this.use(scope, (channel) => channel.compact(scope))
  }

  erase(scope: Scope): Promise<void> {
    return this.use(scope, (channel) => channel.erase(scope))
  }

  forgetSummary(scope: Scope, folder: string): void {
    this.live.get(keyOf(scope))?.forgetSummary(folder)
  }

  refresh(filter: (scope: Scope) => boolean = () => true): void {
    this.unwanted.forget(filter)
    for (const channel of this.live.values()) {
      if (filter(channel.scope)) channel.refresh()
    }
  }

  close(): void {
    this.closed = true
    this.idle.clear()
    for (const channel of this.live.values()) channel.close()
  }

  private async use<T>(scope: Scope, work: (channel: Channel) => Promise<T>): Promise<T> {
    const key = keyOf(scope)
    const channel = this.live.get(key) ?? this.open(key, scope)
    this.idle.delete(key)
    try {
      return await work(channel)
    } finally {
      if (!this.closed && this.live.get(key) === channel) this.idle.set(key, channel)
    }
  }

  private open(key: string, scope: Scope): Channel {
    const channel = new Channel(this.host, scope, this.unwanted, () => {
      this.live.delete(key)
      this.idle.delete(key)
    })
    this.live.set(key, channel)
    return channel
  }
}
