import { LRUCache } from 'lru-cache'
import { keyOf, type Scope } from '../scope'

const MAX_REMEMBERED = 10_000

/** A plugin may answer otherwise for another bot, or once it knows the guild or the user. */
function questionOf(scope: Scope): string {
  return JSON.stringify([keyOf(scope), scope.selfId, scope.guildId, scope.userId])
}

/** The channels that no plugin wanted, so that their messages cost next to nothing. */
export class Unwanted {
  private readonly scopes = new LRUCache<string, Scope>({ max: MAX_REMEMBERED })

  has(scope: Scope): boolean {
    return this.scopes.has(questionOf(scope))
  }

  add(scope: Scope): void {
    this.scopes.set(questionOf(scope), scope)
  }

  forget(filter: (scope: Scope) => boolean): void {
    for (const [question, scope] of [...this.scopes]) {
      if (filter(scope)) this.scopes.delete(question)
    }
  }
}
