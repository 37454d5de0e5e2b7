import { LRUCache } from 'lru-cache'
import { keyOf, type Scope } from '../scope'

const MAX_REMEMBERED = 10_000

/** A plugin may answer otherwise for another bot, or once it knows the guild or the user. */
function cacheKeyOf(scope: Scope): string {
  return JSON.stringify([keyOf(scope), scope.selfId, scope.guildId, scope.userId])
}

/** The channels that no plugin wanted, so that their messages cost next to nothing. */
export class UnwantedChannels {
  private readonly scopes = new LRUCache<string, Scope>({ max: MAX_REMEMBERED })

  has(scope: Scope): boolean {
    return this.scopes.has(cacheKeyOf(scope))
  }

  add(scope: Scope): void {
    this.scopes.set(cacheKeyOf(scope), scope)
  }

  forget(filter: (scope: Scope) => boolean): void {
    for (const [key, scope] of [...this.scopes]) {
      if (filter(scope)) this.scopes.delete(key)
    }
  }
}
