import { Time } from 'koishi'
import { LRUCache } from 'lru-cache'

const FIRST_REST_MS = Time.minute
const MAX_REST_MS = 10 * Time.minute
const MAX_CONVERSATIONS = 5000

export interface Key {
  value: string
  /** How the log and the health record name it, from 1. */
  number: number
  restsUntil: number
  refusals: number
}

const isAwake = ({ restsUntil }: Key): boolean => restsUntil <= Date.now()

/**
 * The keys of one model, since quotas and permissions differ from model to model. Conversations get
 * them in turn, and keep theirs: a prompt cache belongs to the key's account.
 */
export class Keys {
  private readonly all: Key[]
  private readonly given = new LRUCache<string, Key>({ max: MAX_CONVERSATIONS })
  private turn = 0

  constructor(values: string[]) {
    this.all = values.map((value, at) => ({ value, number: at + 1, restsUntil: 0, refusals: 0 }))
  }

  get resting(): Key[] {
    return this.all.filter((key) => !isAwake(key))
  }

  /** When the first key wakes, if all of them rest. */
  get restUntil(): number | undefined {
    if (this.all.some(isAwake)) return undefined
    return Math.min(...this.all.map(({ restsUntil }) => restsUntil))
  }

  /** A key that rests is given only if all do. */
  for(conversation = ''): Key {
    const own = this.given.get(conversation)
    if (own && isAwake(own)) return own
    const awake = this.all.filter(isAwake)
    const choice = awake.length > 0 ? awake : this.all
    const key = choice[this.turn++ % choice.length] as Key
    this.given.set(conversation, key)
    return key
  }

  hasOtherThan(key: Key): boolean {
    return this.all.some((other) => other !== key && isAwake(other))
  }

  /** Rests a key that was refused, longer each time. Calls that were under way count as one. */
  refused(key: Key): void {
    if (!isAwake(key)) return
    key.restsUntil = Date.now() + Math.min(FIRST_REST_MS * 2 ** key.refusals++, MAX_REST_MS)
  }

  /** Rests a key that has met its rate limit. */
  limited(key: Key, ms = 0): void {
    key.restsUntil = Date.now() + Math.min(Math.max(ms, FIRST_REST_MS), MAX_REST_MS)
  }

  accepted(key: Key): void {
    key.refusals = 0
    key.restsUntil = 0
  }

  wake(): void {
    for (const key of this.all) key.restsUntil = 0
  }
}
