import { escapeRegExp } from 'koishi'
import type { Caller, Channel } from '../../kernel/koishi/channel'
import { mapLeaves } from '../../kernel/util/values'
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
    return mapLeaves(value, (leaf) => {
      const isId = typeof leaf === 'number' && real.includes(String(leaf))
      if (typeof leaf !== 'string' && !isId) return leaf
      return String(leaf).replace(pattern, (found) => this.aliases.get(found) ?? found)
    })
  }
}
