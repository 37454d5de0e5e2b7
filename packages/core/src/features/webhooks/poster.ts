import type { Webhook } from '@agentdir/directory'
import { head } from '@agentdir/kit'
import { type Context, Time } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Visit } from '../../kernel/bindings/visits'
import { GRACE_MS, type Timer } from '../../kernel/jobs/clock'
import type { Facts } from '../../kernel/jobs/runs'
import type { Job } from '../../kernel/jobs/store'
import { isMeantFor, type TargetParts, targetsOf } from '../../kernel/jobs/targets'
import type { Kernel } from '../../kernel/kernel'
import type { Channel } from '../../kernel/koishi/channel'
import type { Ending } from '../../kernel/turn/host'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import type { DeliveryRow, Inbox } from './inbox'

/** After each failure in a row. Together they are shorter than the inbox keeps any body. */
const RETRIES_MS = [Time.minute, 10 * Time.minute]
/** Of a body, for a prompt. The operator pays for each. */
const MAX_PROMPT_CHARS = 8000
/** Most of what GitHub sends is addresses of its API. */
const GITHUB_API = 'https://api.github.com/'

export type PosterParts = TargetParts & Pick<Kernel, 'log' | 'agents' | 'grants' | 'holds' | 'runs'>

/** One try at posting a delivery in a channel. It is a run of its own, told apart by `item`. */
interface Attempt {
  id: string
  slot: number
  item: string
  failures: number
  dueAt: number
}

export function isApproved({ grants }: PosterParts, agent: Snapshot, name: string): boolean {
  return grants.granted(agent).some((it) => it.kind === 'webhook' && it.name === name)
}

/** Takes each delivery from the inbox to each of its channels: once, in order, when it can speak. */
export class Poster implements Timer {
  readonly name = 'webhooks'
  readonly everyMs = 10 * Time.second
  private readonly lock = new KeyedLock()
  /** The jobs that wait for the lock. One more would find nothing left to do. */
  private readonly inLine = new Set<string>()
  /** By job: the time before which all is dealt with. */
  private readonly settled = new Map<string, number>()
  /** By job and delivery. Only the process whose try has failed makes the next. */
  private readonly retries = new Map<string, Attempt>()
  private prunedAt = 0

  constructor(
    private readonly ctx: Context,
    private readonly parts: PosterParts,
    private readonly inbox: Inbox,
  ) {}

  async fire(only?: Channel): Promise<void> {
    const { agents, now } = this.parts
    const all = agents.snapshots().flatMap((agent) => agent.webhooks.map((it) => ({ agent, it })))
    if (all.length > 0 && now() - this.prunedAt > Time.hour) {
      this.prunedAt = now()
      await this.inbox.prune()
    }
    await Promise.all(all.map(({ agent, it }) => this.post(agent, it, only)))
  }

  upcoming(_from: number, channel: Channel): number[] {
    const hold = this.parts.holds.on(channel)
    return hold?.kind === 'muted' ? [hold.until] : []
  }

  /** Whether any process would post it. */
  async hasChannel(agent: Snapshot, webhook: Webhook): Promise<boolean> {
    const { ctx, parts } = this
    if ((await targetsOf(ctx, parts, agent, webhook, 0)).length > 0) return true
    return (await parts.visits.of(agent.name)).some(
      (visit) =>
        parts.bindings.agentFor(visit.channel)?.name === agent.name &&
        isMeantFor(parts, visit, webhook),
    )
  }

  /** Posts what waits. A folder test names its one channel. */
  async post(agent: Snapshot, webhook: Webhook, only?: Channel): Promise<void> {
    await this.inbox.expire(agent.id, webhook.name)
    if (!isApproved(this.parts, agent, webhook.name)) return
    const visits = only
      ? [{ channel: only, since: 0 }]
      : await targetsOf(this.ctx, this.parts, agent, webhook, 0)
    const latestAt = await this.inbox.latestAt(agent.id, webhook.name)
    await Promise.all(visits.map((visit) => this.postIn(visit, agent.name, webhook.name, latestAt)))
  }

  private async postIn(
    { channel, since }: Omit<Visit, 'spoken'>,
    agent: string,
    name: string,
    latestAt: number,
  ): Promise<void> {
    const job = { agent, name: `(webhook ${name})`, channel }
    const key = this.parts.runs.store.keyOf(job)
    // Mostly nothing is new, and finding that out must not cost a query for each channel.
    if (latestAt < (this.settled.get(key) ?? since) || this.inLine.has(key)) return
    this.inLine.add(key)
    await this.lock.run(key, async () => {
      this.inLine.delete(key)
      // Another process may be about to store one, by a clock that is a little behind.
      const until = this.parts.now() - GRACE_MS
      const waitsSince = await this.catchUp(job, name, this.settled.get(key) ?? since)
      this.settled.set(key, Math.max(since, Math.min(until, waitsSince)))
    })
  }

  /** Gives the time of the first delivery that has to wait, or Infinity. */
  private async catchUp(job: Job, name: string, from: number): Promise<number> {
    const { runs, log, now } = this.parts
    const key = this.parts.runs.store.keyOf(job)
    const deliveries = await this.inbox.since(this.parts.agents.ids.idOf(job.agent), name, from)
    const attempts = deliveries.map(({ id, receivedAt: slot, bytes }) => ({
      ...(this.retries.get(key + id) ?? { id, slot, item: id, failures: 0, dueAt: 0 }),
      bytes,
    }))
    const open = await runs.store.unclaimed(job, attempts)

    let count = 0
    for (const { id, slot, item } of open.filter(({ bytes }) => bytes === 0)) {
      this.retries.delete(key + id)
      if (await runs.store.claim(job, slot, { item, end: { outcome: 'missed' } })) count++
    }
    if (count > 0)
      log.warn('webhook-missed', { ...job, name, channel: job.channel.channelId, count })

    // One that rests holds up no other, since the platform may be refusing its very words.
    let resting = Infinity
    for (const attempt of open.filter(({ bytes }) => bytes > 0)) {
      const mustWait =
        attempt.dueAt <= now() && !(await runs.queue(() => this.run(job, name, attempt)))
      if (mustWait) return Math.min(resting, attempt.slot)
      if (this.retries.has(key + attempt.id)) resting = Math.min(resting, attempt.slot)
    }
    return resting
  }

  /** False if the delivery has to wait. All is looked up anew, since the queue may have been long. */
  private async run(job: Job, name: string, attempt: Attempt): Promise<boolean> {
    const { bindings, holds, runs, now } = this.parts
    const { id, slot, failures } = attempt
    const agent = bindings.agentFor(job.channel)
    const webhook = agent?.name === job.agent && agent.webhooks.find((it) => it.name === name)
    if (!webhook || !isApproved(this.parts, agent, name)) return false
    if (runs.isStopping || holds.obstacleIn(job.channel)) return false
    const delivery = await this.inbox.read(id)
    if (!delivery?.body) return false

    const action = { ...webhook, history: `webhook:${name}` }
    const key = this.parts.runs.store.keyOf(job) + id
    this.retries.delete(key)
    await runs.once(job, attempt, async () => {
      const facts = factsOf(webhook, delivery)
      const ending = await runs.act(job.channel, { origin: 'webhook', name }, action, facts)
      const rest = RETRIES_MS[failures]
      if (rest !== undefined && isWorthRetry(webhook, ending)) {
        const item = `${id} ${failures + 1}`
        this.retries.set(key, { id, slot, item, failures: failures + 1, dueAt: now() + rest })
      }
      return ending
    })
    return true
  }
}

/** The platform or the model has failed. A script that fails may have posted by itself. */
function isWorthRetry({ prompt }: Webhook, { outcome, delivery }: Ending): boolean {
  if (delivery === 'failed') return true
  return prompt !== undefined && outcome === 'failed' && delivery === 'silent'
}

function factsOf({ name: webhook, prompt }: Webhook, { event, body }: DeliveryRow): Facts {
  const about = 'What the webhook received'
  if (prompt === undefined) return { about, data: { webhook, event, body: JSON.parse(body) } }
  const lean = JSON.parse(body, (key, value) =>
    key.endsWith('url') && typeof value === 'string' && value.startsWith(GITHUB_API)
      ? undefined
      : value,
  )
  const text = JSON.stringify(lean)
  const fits = text.length <= MAX_PROMPT_CHARS
  const content = fits ? { body: lean } : { startOfLongBody: head(text, MAX_PROMPT_CHARS) }
  return { about, data: { webhook, event, ...content } }
}
