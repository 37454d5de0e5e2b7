import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import { compilePattern, type Trigger } from '@agentdir/directory'
import { head } from '@agentdir/kit'
import { fold, standsIn } from '../../kernel/util/words'

/** More than a message on QQ or Discord can hold. */
export const MAX_TEXT_CHARS = 8000
/** Spammers put these between the letters of a word. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu

/** What a trigger has found in a message. */
export interface Match {
  /** The keyword as its author wrote it, or the text that fits the pattern. */
  match: string
  /** What the pattern's brackets caught, in order. */
  groups: string[]
}

interface Prepared {
  folded: string[]
  pattern?: ReturnType<typeof compilePattern>
}

const prepared = new WeakMap<Trigger, Prepared>()

/** Reads a message once, and gives the function that tries a trigger on it. */
export function matcherOf(text: string): (trigger: Trigger) => Promise<Match | undefined> {
  const plain = head(plainOf(text), MAX_TEXT_CHARS)
  const folded = fold(plain)
  // As typed first, since a pattern may itself be written with full-width punctuation.
  const spellings = new Set([text, plain])

  return async (trigger) => {
    const own = prepare(trigger)
    const keyword = trigger.keywords[own.folded.findIndex((word) => standsIn(folded, word))]
    if (keyword !== undefined) return { match: keyword, groups: [] }

    const pattern = await own.pattern
    if (!pattern) return undefined
    // One pattern is quick, but an agent may have many.
    await nextTurnOfLoop()
    for (const spelling of spellings) {
      const [match, ...groups] = pattern.find(spelling) ?? []
      if (match !== undefined) return { match, groups }
    }
    return undefined
  }
}

function prepare(trigger: Trigger): Prepared {
  const own = prepared.get(trigger) ?? {
    folded: trigger.keywords.map((keyword) => fold(plainOf(keyword))),
    pattern: trigger.pattern === undefined ? undefined : compilePattern(trigger.pattern),
  }
  prepared.set(trigger, own)
  return own
}

function plainOf(text: string): string {
  return text.replace(INVISIBLE, '').normalize('NFKC')
}
