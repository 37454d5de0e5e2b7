import { type Awaitable, type Context, Time } from 'koishi'
import type { Channel } from '../koishi/channel'
import type { Log } from '../koishi/log'
import { Seam } from '../util/seam'

/** How late a slot may still run, such as while a bot reconnects. */
export const GRACE_MS = 5 * Time.minute

/** What a feature does at times of the day. */
export interface Timer {
  /** For the log, as in "cannot keep the reminders". */
  name: string
  everyMs: number
  /**
   * Sets off what is due. A folder test names its one channel, in which all is to happen, and
   * waits until that is done.
   */
  fire(only?: Channel): Promise<void>
  /** When something is next due, for a clock that jumps. */
  upcoming(from: number, channel: Channel): Awaitable<number[]>
}

interface Delay {
  at: number
  work(): Promise<void>
}

/** Drives what features do as time passes: by itself, or step by step in a folder test. */
export class Clock {
  private readonly timers = new Seam<Timer>()
  private isRunning = false
  // Only a manual clock has any of these.
  private readonly delays = new Set<Delay>()
  private readonly underWay: Promise<void>[] = []

  constructor(private readonly parts: { now(): number; log: Log; isManual: boolean }) {}

  start(): void {
    this.isRunning = !this.parts.isManual
  }

  add(ctx: Context, timer: Timer): void {
    this.timers.add(ctx, timer)
    ctx.setInterval(() => {
      if (this.isRunning) this.follow(timer.name, timer.fire())
    }, timer.everyMs)
  }

  /** Does something once, after a while. Gives the function that calls it off. */
  after(ctx: Context, name: string, ms: number, work: Delay['work']): () => void {
    if (!this.parts.isManual) return ctx.setTimeout(() => this.follow(name, work()), ms)
    const delay = { at: this.parts.now() + ms, work }
    this.delays.add(delay)
    return () => void this.delays.delete(delay)
  }

  /** Takes work that nobody waits for. Its failure is logged, and a manual clock lets it end first. */
  follow(name: string, work: Promise<void>): void {
    const done = work.catch((error) => this.parts.log.report(`cannot keep the ${name}`, error))
    if (this.parts.isManual) this.underWay.push(done)
  }

  /** Moves a manual clock to the next time, up to `end`, at which something is due, and does that. */
  async step(channel: Channel, end: number, setTime: (time: number) => void): Promise<boolean> {
    await Promise.all(this.underWay.splice(0))
    const now = this.parts.now()
    const asked = await Promise.all(this.timers.all.map((timer) => timer.upcoming(now, channel)))
    const timersAt = Math.min(...asked.flat().filter((time) => time > now))
    const next = Math.min(timersAt, ...[...this.delays].map(({ at }) => at))
    setTime(Math.min(next, end))
    if (next > end) return false

    for (const timer of next === timersAt ? this.timers.all : []) await timer.fire(channel)
    for (const delay of this.delays) {
      if (delay.at <= next && this.delays.delete(delay)) await delay.work()
    }
    return true
  }
}
