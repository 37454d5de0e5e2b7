import type { Element } from 'koishi'

export const MESSAGES_PER_REPLY = 10

/** How many of some messages may go, and what is to follow them if that is not all. */
export interface Grant {
  count: number
  notice?: Element[]
}

/** Counts the chat messages of one reply, whoever makes them: the model in any step, or a script. */
export class Allowance {
  /** How many messages have been left out. */
  cut = 0
  private used = 0
  private hasTold = false

  constructor(
    private readonly notice: () => Element[] | undefined,
    readonly limit = MESSAGES_PER_REPLY,
  ) {}

  get left(): number {
    return Math.max(this.limit - this.used, 0)
  }

  /** The notice is given once, and takes the last place if one is left. */
  take(wanted: number): Grant {
    const count = wanted <= this.left ? wanted : Math.max(this.left - 1, 0)
    if (count === wanted) {
      this.used += count
      return { count }
    }
    const notice = this.hasTold ? undefined : this.notice()
    this.used = this.limit
    this.cut += wanted - count
    this.hasTold = true
    return { count, notice }
  }

  /** The platform refused a message whose words are to go in another form. */
  giveBack(): void {
    this.used = Math.max(this.used - 1, 0)
  }

  /** Another message has joined the turn, and is owed a reply of its own. */
  renew(): void {
    this.used = 0
    this.hasTold = false
  }
}
