import type { Webhook } from '@agentdir/directory'
import { MIB } from '@agentdir/kit'
import { type Context, Time } from 'koishi'
import { storageKey } from '../../kernel/koishi/channel'
import { createUnlessTaken } from '../../kernel/util/database'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import type { Answer, Message } from './request'

const FORMAT_VERSION = 1
/** How long a repeat is known for one. GitHub can redeliver for three days. */
const KEEP_MS = 7 * Time.day
/** Every delivery can wait this long for its channels. */
const SHORT_WAIT_MS = 15 * Time.minute
/** Only the latest few wait longer, so that the end of an outage or a mute is no flood. */
const LONG_WAIT = { count: 10, ms: Time.day }
/** Of one webhook. SQLite holds the whole database in memory. */
const MAX_STORED_BYTES = 16 * MIB

export interface DeliveryRow {
  id: string
  version: number
  /** Stands for the agent and the webhook's name. */
  webhook: string
  receivedAt: number
  event: string
  /** JSON. Empty once the delivery has waited as long as it may. */
  body: string
  bytes: number
}

type Receipt = Pick<DeliveryRow, 'id' | 'receivedAt' | 'bytes'>

declare module 'koishi' {
  interface Tables {
    agentdir_delivery: DeliveryRow
  }
}

/** The deliveries that senders were told we have. All processes post from here. */
export class Inbox {
  private readonly lock = new KeyedLock()
  private lastTime = 0

  constructor(
    private readonly ctx: Context,
    private readonly now: () => number,
  ) {
    ctx.model.extend(
      'agentdir_delivery',
      {
        id: 'char(32)',
        version: 'unsigned',
        webhook: 'char(32)',
        receivedAt: 'double',
        event: 'string',
        // Past 64 KiB, MySQL needs to be told.
        body: { type: 'text', length: MAX_STORED_BYTES },
        bytes: 'unsigned',
      },
      { primary: 'id', indexes: ['webhook'] },
    )
  }

  /** Only what is stored counts against the rate, so neither strangers nor repeats use it up. */
  add(agentId: string, { name, perMinute }: Webhook, message: Message): Promise<Answer> {
    const { database } = this.ctx
    const webhook = storageKey(agentId, name)
    return this.lock.run(webhook, async () => {
      const now = this.now()
      const ids = idsOf(webhook, message, now)
      const isKnown = async (): Promise<boolean> =>
        (await database.get('agentdir_delivery', { id: ids }, ['id'])).length > 0
      if (await isKnown()) return 'repeat'

      const held = await this.held(webhook)
      const recent = held.filter(({ receivedAt }) => Math.abs(now - receivedAt) < Time.minute)
      if (recent.length >= perMinute) return 'too-fast'
      const { event, json: body } = message
      const bytes = Buffer.byteLength(body)
      if (held.reduce((sum, row) => sum + row.bytes, bytes) > MAX_STORED_BYTES) return 'full'

      // Two in one millisecond keep their order.
      const receivedAt =
        Math.abs(now - this.lastTime) < Time.second ? Math.max(now, this.lastTime + 1) : now
      this.lastTime = receivedAt
      const row = { id: ids[0], version: FORMAT_VERSION, webhook, receivedAt, event, body, bytes }
      const isNew = await createUnlessTaken(database.create('agentdir_delivery', row), isKnown)
      return isNew ? 'accepted' : 'repeat'
    })
  }

  /** Oldest first. */
  since(agentId: string, name: string, from: number): Promise<Receipt[]> {
    return this.ctx.database.get(
      'agentdir_delivery',
      { webhook: storageKey(agentId, name), version: FORMAT_VERSION, receivedAt: { $gte: from } },
      { fields: ['id', 'receivedAt', 'bytes'], sort: { receivedAt: 'asc' } },
    )
  }

  /** When the last delivery came, or -Infinity. */
  async latestAt(agentId: string, name: string): Promise<number> {
    const [latest] = await this.ctx.database.get(
      'agentdir_delivery',
      { webhook: storageKey(agentId, name) },
      { fields: ['receivedAt'], sort: { receivedAt: 'desc' }, limit: 1 },
    )
    return latest?.receivedAt ?? -Infinity
  }

  async read(id: string): Promise<DeliveryRow | undefined> {
    return (await this.ctx.database.get('agentdir_delivery', { id }))[0]
  }

  /** Erases the bodies of a webhook that have waited as long as they may. */
  async expire(agentId: string, name: string): Promise<void> {
    const held = await this.held(storageKey(agentId, name))
    const id = held.flatMap((row, index) => {
      const limit = index < LONG_WAIT.count ? LONG_WAIT.ms : SHORT_WAIT_MS
      return this.now() - row.receivedAt > limit ? row.id : []
    })
    if (id.length > 0)
      await this.ctx.database.set('agentdir_delivery', { id }, { body: '', bytes: 0 })
  }

  /** Forgets old deliveries, also those of webhooks that are gone. */
  async prune(): Promise<void> {
    const { database } = this.ctx
    const old = { receivedAt: { $lt: this.now() - KEEP_MS } }
    // Looked for first, since every write holds SQLite's process for milliseconds.
    const found = await database.get('agentdir_delivery', old, { fields: ['id'], limit: 1 })
    if (found.length > 0) await database.remove('agentdir_delivery', old)
  }

  /** Those that have their body, latest first. */
  private held(webhook: string): Promise<Receipt[]> {
    return this.ctx.database.get(
      'agentdir_delivery',
      { webhook, bytes: { $gt: 0 } },
      { fields: ['id', 'receivedAt', 'bytes'], sort: { receivedAt: 'desc' } },
    )
  }
}

/**
 * The id to store a message under, then any other that it may have been stored under. Without the
 * sender's id, the same words are a repeat only for a minute or two: later, they are news again.
 */
function idsOf(webhook: string, { id, event, json }: Message, now: number): [string, ...string[]] {
  if (id) return [storageKey(webhook, id)]
  const idAt = (time: number): string =>
    storageKey(webhook, event, json, String(Math.floor(time / Time.minute)))
  return [idAt(now), idAt(now - Time.minute)]
}
