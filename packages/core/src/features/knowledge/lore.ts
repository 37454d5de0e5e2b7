import type { Lore } from '@agentdir/directory'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Log } from '../../kernel/koishi/log'
import type { Turn } from '../../kernel/turn/turn'
import { Seam } from '../../kernel/util/seam'
import { fold, standsIn } from '../../kernel/util/words'
import type { RecentTalk } from './talk'

const HEADING =
  '[From the system: background that you know, on things that have come up in the chat. ' +
  'Use it where it fits, and do not recite it.]'

/** What one turn has been shown, and the talk that was last searched for it. */
interface Shown {
  entries: Set<Lore>
  talk?: string
}

/** The constant entries. They go with the instructions, where a prompt cache holds them. */
export function rulesFor(agent: Snapshot): string | undefined {
  return render(constantsOf(agent)) || undefined
}

/** Brings knowledge files into the request when recent talk has their keys. */
export class Lorebook {
  /** Are told, before each step of the model, which entries its request has. */
  readonly watchers = new Seam<(entries: Lore[]) => void>()
  private readonly shown = new WeakMap<Turn, Shown>()
  private readonly crowdedOut = new WeakMap<Snapshot, Set<string>>()

  constructor(
    private readonly talk: RecentTalk,
    private readonly log: Log,
  ) {}

  /** The entries that are new to this turn. */
  note(turn: Turn): string | undefined {
    const shown = this.shown.get(turn) ?? { entries: new Set() }
    this.shown.set(turn, shown)
    const talk = this.talk.before(turn)
    const added = talk === shown.talk ? [] : this.choose(turn.agent, talk, shown.entries)
    shown.talk = talk
    for (const entry of added) shown.entries.add(entry)
    for (const watch of this.watchers.all) watch([...constantsOf(turn.agent), ...shown.entries])
    return added.length > 0 ? `${HEADING}\n\n${render(added)}` : undefined
  }

  /** The files that were called for and found no room, since this version of the agent loaded. */
  leftOut(agent: Snapshot): string[] {
    return [...(this.crowdedOut.get(agent) ?? [])]
  }

  /** By order, and then by whose key was said last, as many as the turn has room for. */
  private choose(agent: Snapshot, talk: string, shown: ReadonlySet<Lore>): Lore[] {
    const lastMention = mentionsIn(talk)
    const wanted = agent.lore
      .filter((entry) => entry.enabled && !entry.constant && !shown.has(entry))
      .map((entry) => ({ entry, at: lastMention(entry) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => b.entry.order - a.entry.order || b.at - a.at)

    let room = [...shown].reduce((left, { tokens }) => left - tokens, agent.knowledge.loreTokens)
    const chosen: Lore[] = []
    const unfit: string[] = []
    for (const { entry } of wanted) {
      if (entry.tokens > room) unfit.push(entry.file)
      else {
        room -= entry.tokens
        chosen.push(entry)
      }
    }
    this.report(agent, unfit)
    return chosen
  }

  private report(agent: Snapshot, unfit: string[]): void {
    const known = this.crowdedOut.get(agent) ?? new Set()
    const files = unfit.filter((file) => !known.has(file))
    if (files.length === 0) return
    this.crowdedOut.set(agent, new Set([...known, ...files]))
    const limit = agent.knowledge.loreTokens
    this.log.warn('lore-left-out', { agent: agent.name, files: files.join(', '), limit })
  }
}

/** Gives the line of the talk in which an entry's key was last said; -1 if it is not called for. */
function mentionsIn(talk: string): (entry: Lore) => number {
  const exact = talk.normalize('NFKC').split('\n')
  const folded = exact.map(fold)

  return ({ keys, secondaryKeys, secondaryLogic, caseSensitive }) => {
    function lineOf(key: string): number {
      const word = caseSensitive ? key.normalize('NFKC') : fold(key)
      return (caseSensitive ? exact : folded).findLastIndex((line) => standsIn(line, word))
    }
    const at = keys.reduce((last, key) => Math.max(last, lineOf(key)), -1)
    if (at < 0 || secondaryKeys.length === 0) return at

    const said = secondaryKeys.filter((key) => lineOf(key) >= 0).length
    const all = said === secondaryKeys.length
    return { any: said > 0, all, none: said === 0, not_all: !all }[secondaryLogic] ? at : -1
  }
}

function constantsOf({ lore }: Snapshot): Lore[] {
  return lore.filter(({ enabled, constant }) => enabled && constant)
}

function render(entries: Lore[]): string {
  const ordered = entries.toSorted((a, b) => a.order - b.order)
  return ordered.map(({ text }) => text).join('\n\n')
}
