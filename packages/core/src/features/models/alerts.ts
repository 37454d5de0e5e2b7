import { messageOf } from '@agentdir/kit'
import { type Bot, type Context, h, Time } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { ONLINE } from '../../kernel/koishi/bots'
import { OPERATOR_AUTHORITY } from '../../kernel/koishi/channel'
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
    for (const operator of await this.operators()) {
      const [, platform, userId = ''] = /^([^:]+):(.+)$/.exec(operator) ?? []
      const bots = this.ctx.bots.filter((bot) => bot.platform === platform && bot.status === ONLINE)
      // Whoever cannot be reached yet is told when a bot comes online.
      if (bots.length === 0) continue
      const news = this.newsFor(operator, records, now)
      if (news.length > 0) await this.send(bots, userId, news.join('\n'))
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

  private async operators(): Promise<Set<string>> {
    const { database } = this.ctx
    const users = await database.get('user', { authority: { $gte: OPERATOR_AUTHORITY } }, ['id'])
    const accounts = await database.get('binding', { aid: users.map(({ id }) => id) })
    const listed = this.parts.config.operators
    return new Set([...listed, ...accounts.map(({ platform, pid }) => `${platform}:${pid}`)])
  }

  /** Of several bots on a platform, only some may know the operator. */
  private async send(bots: Bot[], userId: string, text: string): Promise<void> {
    let reason = 'the platform returned no message id'
    for (const bot of bots) {
      try {
        if ((await bot.sendPrivateMessage(userId, h.text(text))).length > 0) return
      } catch (error) {
        reason = messageOf(error)
      }
    }
    this.parts.log.warn('models.not-told', { user: userId, reason })
  }
}
