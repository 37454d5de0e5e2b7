import { type Context, Time } from 'koishi'
import { type Answer, STATUS } from './request'

/** A stranger's one request must not ask for the operator's attention for ever. */
const STANDS_MS = Time.day
/** The operator is told of these in other ways. */
const TOLD_ELSEWHERE: Answer[] = ['unapproved', 'no-secret']

/** By path, the refusal that nothing has mended since: no good request, and no other secret. */
export class Refusals {
  private readonly latest = new Map<string, { answer: Answer; secret: string; at: number }>()

  constructor(
    private readonly ctx: Context,
    private readonly now: () => number,
  ) {
    ctx.on('agentdir/bindings-updated', () => {
      for (const [path, { answer }] of this.latest)
        if (answer === 'nowhere') this.latest.delete(path)
    })
  }

  note(path: string, answer: Answer, secret: string): void {
    const before = this.standing(path, secret)
    if (STATUS[answer] < 400 || TOLD_ELSEWHERE.includes(answer)) this.latest.delete(path)
    else this.latest.set(path, { answer, secret, at: this.now() })
    if (this.standing(path, secret) !== before) this.ctx.emit('agentdir/changed', 'concerns')
  }

  standing(path: string, secret: string): Answer | undefined {
    const refusal = this.latest.get(path)
    const stands = refusal?.secret === secret && this.now() - refusal.at < STANDS_MS
    return stands ? refusal.answer : undefined
  }
}
