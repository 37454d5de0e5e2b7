import type { Channel } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'

/** Each wait that returns costs a model call. So many are free for one message; then the turn ends. */
const MAX_WAITS = 10

declare module 'koishi' {
  interface Events {
    /** A turn has done what it can, and is waiting for people. */
    'agentdir/waiting'(channel: Channel): void
  }
}

/** When a turn may wait for people, and for how long. */
export class Waiting {
  /** Set when the turn is to end without another step of the model. A message unsets it. */
  isOver = false
  /** Where a step's calls run at once, a second wait can begin during the first. */
  isUnderWay = false

  /** Ends the present sleep. */
  private endSleep?: () => void
  private isReleased = false
  private count = 0
  /** Time-outs do not move it, so that listening on after each of them has an end. */
  private idleAt?: number
  /** Whether something has happened that no wait has looked at. */
  private hasNews = false

  constructor(
    private readonly turn: Turn,
    private readonly onSleep: () => void,
  ) {
    turn.signal.addEventListener('abort', () => this.release())
  }

  get isAsleep(): boolean {
    return this.endSleep !== undefined
  }

  /** Counts a wait. False once there have been too many since the last message. */
  admit(): boolean {
    return ++this.count <= MAX_WAITS
  }

  /** The next wait ends the turn, unless a message has come by then. */
  exhaust(): void {
    this.count = MAX_WAITS
  }

  renew(): void {
    this.count = 0
  }

  /** A person did something, so the idle time starts anew. */
  wake(): void {
    this.idleAt = undefined
    this.hasNews = true
    this.endSleep?.()
  }

  wakeForMessage(): void {
    this.isOver = false
    this.wake()
  }

  /** Something needs the turn to end. It may finish its work, but waits no more. */
  release(): void {
    this.isReleased = true
    this.endSleep?.()
  }

  /** When a wait that begins now times out. */
  deadline(): number {
    return performance.now() + (this.turn.agent.collaboration?.waitMs ?? Infinity)
  }

  async sleep(deadline: number): Promise<'woken' | 'timed-out' | 'idle'> {
    const now = performance.now()
    const idleAt = (this.idleAt ??= now + (this.turn.agent.collaboration?.idleMs ?? 0))
    if (!this.hasNews && !this.isReleased) await this.doze(Math.min(deadline, idleAt) - now)

    if (this.hasNews) {
      this.hasNews = false
      return 'woken'
    }
    return this.isReleased || idleAt <= deadline ? 'idle' : 'timed-out'
  }

  private doze(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer)
        this.endSleep = undefined
        resolve()
      }
      const timer = setTimeout(end, ms)
      this.endSleep = end
      this.onSleep()
    })
  }
}
