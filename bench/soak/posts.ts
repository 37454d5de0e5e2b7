import type { Findings } from './findings'
import { channelId, CHANNELS, isDirect, marksIn } from './plan'

type Source = 'reminder' | 'feed' | 'webhook'

interface Post {
  source: Source
  agent: number
  /** Where it may appear, and has not yet. */
  allowed: Set<string>
  /** Where it must appear, and has not yet. */
  due: Set<string>
  seen: Set<string>
}

/** Follows what agents post by themselves, marked `{p9}`: once in each of their own channels. */
export class Posts {
  private readonly all = new Map<number, Post>()

  constructor(
    private readonly bound: number[],
    private readonly findings: Findings,
  ) {}

  get owed() {
    return [...this.all].flatMap(([id, { source, agent, due }]) =>
      [...due].map((to) => ({ id, source, agent, to })),
    )
  }

  /** The model has asked for it. */
  allowReminder(id: number, agent: number, channel: number) {
    if (!this.all.has(id)) this.add(id, 'reminder', agent, [channel], [])
  }

  /** The model has been told that it is set. */
  expectReminder(id: number) {
    const post = this.all.get(id)
    if (post) post.due = new Set(post.allowed)
  }

  expectBroadcast(id: number, source: Source, agent: number) {
    const channels = Array.from({ length: CHANNELS }, (_, channel) => channel)
    const own = channels.filter((channel) => this.bound[channel] === agent)
    const groups = own.filter((channel) => !isDirect(channel))
    this.add(id, source, agent, own, groups)
  }

  /** The former agent owes the channel nothing more, and the new one may catch it up. */
  noteRebind(channel: number, agent: number) {
    const to = channelId(channel)
    for (const post of this.all.values()) {
      if (post.agent !== agent) post.due.delete(to)
      else if (post.source !== 'reminder' && !post.seen.has(to)) post.allowed.add(to)
    }
  }

  /** A group that comes back to an agent may be told, or logged, as having missed what came between. */
  wasAway(to: string, source: Source) {
    const posts = [...this.all.values()].filter((post) => post.source === source)
    return posts.some(({ allowed, due }) => allowed.has(to) && !due.has(to))
  }

  noteSent(to: string, text: string) {
    const post = this.all.get(marksIn(text, 'p')[0])
    if (post?.seen.has(to)) return this.findings.violate('a doubled post', { to, text })
    if (!post?.allowed.delete(to) || marksIn(text, 'a').some((agent) => agent !== post.agent)) {
      return this.findings.violate('a post is of another agent or channel', { to, text })
    }
    post.seen.add(to)
    post.due.delete(to)
    this.findings.count(`features: ${post.source} posts`)
  }

  private add(id: number, source: Source, agent: number, allowed: number[], due: number[]) {
    const idsOf = (channels: number[]) => new Set(channels.map(channelId))
    this.all.set(id, { source, agent, allowed: idsOf(allowed), due: idsOf(due), seen: new Set() })
  }
}
