import { escapeRegExp } from 'koishi'
import type { Caller, Channel } from '../../kernel/koishi/channel'
import { isRecord } from '../../kernel/util/values'
import { BOT_ID } from './bot'

/** A shorter id or name is more often a piece of something else. */
const MIN_CHARS = 2

/** Stand-ins for the people and the channel of a real chat, since tests are shared with their agent. */
export class Aliases {
  private readonly aliases = new Map<string, string>()
  private readonly ids = new Map<string, string>()

  constructor({ selfId, channelId, guildId }: Channel, people: { id: string; name?: string }[]) {
    this.ids.set(selfId, BOT_ID)
    for (const { id, name } of people) {
      const alias = this.ids.get(id) ?? (this.ids.size === 1 ? 'user' : `user${this.ids.size}`)
      this.ids.set(id, alias)
      if (name) this.aliases.set(name, alias)
    }
    for (const id of [channelId, guildId]) if (id) this.aliases.set(id, 'group')
    for (const [id, alias] of this.ids) this.aliases.set(id, alias)
  }

  of({ id }: Caller): string {
    return this.ids.get(id) ?? 'user'
  }

  /** Replaces ids and names at any depth, in keys too. */
  hide<Value>(value: Value): Value {
    const real = [...this.aliases.keys()].filter(({ length }) => length >= MIN_CHARS)
    const longestFirst = real.sort((a, b) => b.length - a.length).map(escapeRegExp)
    const pattern = new RegExp(`(?<![a-zA-Z0-9])(?:${longestFirst.join('|')})(?![a-zA-Z0-9])`, 'g')
    const inText = (text: string): string =>
      text.replace(pattern, (found) => this.aliases.get(found) ?? found)

    function visit(item: unknown): unknown {
      if (typeof item === 'string') return inText(item)
      if (typeof item === 'number' && real.includes(String(item))) return inText(String(item))
      if (Array.isArray(item)) return item.map(visit)
      if (!isRecord(item)) return item
      return Object.fromEntries(Object.entries(item).map(([key, it]) => [inText(key), visit(it)]))
    }
    return visit(value) as Value
  }
}
