import { type Context, Time } from 'koishi'
import type { Timer } from '../../kernel/jobs/clock'
import type { Kernel } from '../../kernel/kernel'
import { isOnline } from '../../kernel/koishi/bots'
import { channelKey } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { clearListing, type Listing } from './listing'
import type { DocumentStore, Owner } from './store'

/** From the warning to the deletion. */
const NOTICE_DAYS = 14
const NOTICE_MS = NOTICE_DAYS * Time.day
const RETRY_MS = Time.week
/** All that was stored before an upgrade falls due together, and platforms punish bursts. */
const WARNINGS_PER_SWEEP = 5

type Parts = Pick<Kernel, 'agents' | 'config' | 'holds' | 'log' | 'now' | 'turns' | 'visits'> & {
  ctx: Context
  store: DocumentStore
}

/** Whether a read can go without being written down. */
export function isUseNoted({ idle }: Listing, now: number): boolean {
  return idle !== undefined && now - idle.since < Time.day
}

/**
 * Deletes the documents of chats that use them no more, and never before the chat was told. Each
 * change is decided again inside the store's compare-and-set, so a use in any process stops it.
 */
export class Expiry implements Timer {
  readonly name = 'expiry of documents'
  readonly everyMs = Time.hour

  constructor(private readonly parts: Parts) {}

  /** Nothing expires in a folder test. */
  upcoming(): number[] {
    return []
  }

  async fire(): Promise<void> {
    let warnings = 0
    for (const { owner, listing } of await this.parts.store.all()) {
      const due = this.dueFor(listing)
      if (due === 'start') await this.start(owner)
      const turn = due && due !== 'start' && (await this.turnIn(owner, listing))
      if (!turn) continue
      const hold = this.parts.holds.on(turn.channel)
      if (hold?.kind === 'paused' && listing.idle?.warnedAt) await this.forgetWarning(owner)
      if (hold) continue
      if (due === 'delete') await this.delete(owner, turn)
      else if (due === 'warn' && warnings++ < WARNINGS_PER_SWEEP) await this.warn(owner, turn)
    }
  }

  private dueFor({ idle, entries }: Listing): 'start' | 'warn' | 'wait' | 'delete' | undefined {
    // 0.1.0 notes no use, and may have run again in between.
    if (!idle || entries.some(({ last }) => last.at > idle.since + Time.day)) return 'start'
    const now = this.parts.now()
    const { since, triedAt = 0, warnedAt = 0 } = idle
    if (now - since < (this.parts.config.documents.keepDays + 1) * Time.day) return undefined
    if (now - warnedAt < NOTICE_MS) return 'wait'
    // An older warning is forgotten: the bot was away, or the expiry was switched off.
    if (now - warnedAt < NOTICE_MS + RETRY_MS) return 'delete'
    return now - triedAt < RETRY_MS ? undefined : 'warn'
  }

  /** Nothing where members could not hear a warning, or not keep their documents by using them. */
  private async turnIn(
    { agent, channel: key, place }: Owner,
    { idle }: Listing,
  ): Promise<Turn | undefined> {
    const { ctx, agents, turns, visits } = this.parts
    const channel =
      idle?.channel ??
      (await visits.of(agents.ids.nameOf(agent))).find((it) => channelKey(it.channel) === key)
        ?.channel
    const turn = channel && isOnline(ctx, channel) && turns.create(channel, { origin: 'service' })
    return turn && turn.place === place ? turn : undefined
  }

  private start(owner: Owner): Promise<void> {
    return this.parts.store.update(owner, (listing) => {
      if (this.dueFor(listing) === 'start') listing.idle = { since: this.parts.now() }
    })
  }

  /** A pause refuses the very commands that would keep the documents, so the notice begins again. */
  private forgetWarning(owner: Owner): Promise<void> {
    return this.parts.store.update(owner, ({ idle }) => void delete idle?.warnedAt)
  }

  private async warn(owner: Owner, turn: Turn): Promise<void> {
    const { store, log, now } = this.parts
    const triedAt = now()
    const names = await store.update(owner, (listing) => {
      if (!listing.idle || this.dueFor(listing) !== 'warn') return undefined
      listing.idle.triedAt = triedAt
      return listing.entries.map(({ name }) => name).join(', ')
    })
    if (!names) return

    const facts = { agent: turn.agent.name, channel: owner.channel, names, days: NOTICE_DAYS }
    const { delivered } = await turn.say(turn.i18n('documents.expiring', facts))
    if (!delivered) return log.warn('documents-unwarned', facts)
    await store.update(owner, ({ idle }) => {
      if (idle?.triedAt === triedAt) idle.warnedAt = now()
    })
    log.info('documents-expiring', facts)
  }

  private async delete(owner: Owner, { agent }: Turn): Promise<void> {
    const { store, log } = this.parts
    const count = await store.update(owner, (listing) =>
      this.dueFor(listing) === 'delete' ? clearListing(listing) : 0,
    )
    if (count > 0)
      log.info('documents-expired', { agent: agent.name, channel: owner.channel, count })
  }
}
