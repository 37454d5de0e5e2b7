import { type Context, Time } from 'koishi'
import { type Answer, STATUS } from './request'

/** A stranger's one request must not ask for the operator's attention for ever. */
const STANDS_MS = Time.day
/** The operator is told of these in other ways. */
const TOLD_ELSEWHERE: Answer[] = ['unapproved', 'no-secret']

/** By webhook, the refusal that nothing has mended since: no good request, and no other secret. */
export class Refusals {
  private readonly latest = new Map<string, { answer: Answer; secret: string; at: number }>()

  constructor(
    private readonly ctx: Context,
    private readonly now: () => number,
  ) {
    ctx.on('agentdir/bindings-updated', () => {
      for (const [webhook, { answer }] of this.latest)
        if (answer === 'nowhere') this.latest.delete(webhook)
    })
  }

  note(webhook: string, answer: Answer, secret: string): void {
    const before = this.standing(webhook, secret)
    if (STATUS[answer] < 400 || TOLD_ELSEWHERE.includes(answer)) this.latest.delete(webhook)
    else this.latest.set(webhook, { answer, secret, at: this.now() })
    if (this.standing(webhook, secret) !== before) this.ctx.emit('agentdir/changed', 'concerns')
  }

  standing(webhook: string, secret: string): Answer | undefined {
    const refusal = this.latest.get(webhook)
    const stands = refusal?.secret === secret && this.now() - refusal.at < STANDS_MS
    return stands ? refusal.answer : undefined
  }
}
