import { type Context, Time } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { reachableOperators, writeTo } from '../../kernel/koishi/operators'
import type { ModelHealth } from '../../kernel/turn/models'

/** A service that comes and goes is reported no more often than this. */
const QUIET_MS = 30 * Time.minute

/** An outage that one operator was told of. */
interface Outage {
  toldAt: number
  isOver: boolean
}

/** Sends each operator one direct message when a model is down, and one when that is over. */
export class Alerts {
  /** By operator, as `<platform>:<id>`, and then by model. */
  private readonly outages = new Map<string, Map<string, Outage>>()
  private reviews = Promise.resolve()

  constructor(
    private readonly ctx: Context,
    private readonly parts: Pick<Kernel, 'config' | 'now' | 'log'>,
    private readonly health: () => ModelHealth[],
  ) {}

  /** One at a time, so that the end of an outage is never told before its start. */
  review(): void {
    this.reviews = this.reviews
      .then(() => this.tellNews())
      .catch((error) => this.parts.log.report('cannot tell the operators of a model', error))
  }

  private async tellNews(): Promise<void> {
    const records = this.health()
    const now = this.parts.now()
    if (this.outages.size === 0 && !records.some(({ state }) => state === 'down')) return
    // Whoever cannot be reached yet is told when a bot comes online.
    for (const operator of await reachableOperators(this.ctx, this.parts.config.operators)) {
      const news = this.newsFor(operator.account, records, now)
      const reason = news.length > 0 && (await writeTo(operator, news.join('\n')))
      if (reason) this.parts.log.warn('models.not-told', { user: operator.userId, reason })
    }
  }

  private newsFor(operator: string, records: ModelHealth[], now: number): string[] {
    const { log } = this.parts
    const outages = this.outages.get(operator) ?? new Map<string, Outage>()
    this.outages.set(operator, outages)
    const down = records.filter(({ state }) => state === 'down')
    const news: string[] = []

    for (const [model, outage] of outages) {
      if (outage.isOver || down.some((it) => it.model === model)) continue
      // A host that was reloaded has no model down, and may have another in its place.
      if (!records.some(({ lastSuccess = 0 }) => lastSuccess >= outage.toldAt)) continue
      outage.isOver = true
      news.push(log.text('models.alert-over'))
    }
    for (const { model, lastFailure } of down) {
      const earlier = outages.get(model)
      if (earlier && (!earlier.isOver || now - earlier.toldAt < QUIET_MS)) continue
      outages.set(model, { toldAt: now, isOver: false })
      news.push(log.text('models.alert', { model, problem: lastFailure?.text }))
    }
    return [...new Set(news)]
  }
}
