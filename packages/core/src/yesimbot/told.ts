import { type Briefing, briefingOf, MODEL_TOOLS } from '../kernel/reply/briefing'
import type { Turn } from '../kernel/turn/turn'

/** Stands for the description of a tool that a host which freezes its list must have all the same. */
export const NOTHING_TO_OFFER = 'Not available now.'

const NO_AGENT = 'None. Do not play that role any more.'

/** What the host was last given for the model, and so what the model has to be told has changed. */
export class Told {
  /** The agent whose instructions the host holds. */
  agent?: string
  private instructions?: string
  private situation?: string
  private tools?: ReadonlyMap<string, string>

  /** The situation comes last, so that the rest stays in the provider's cache from day to day. */
  prompt(turn: Turn | undefined): string | undefined {
    const briefing = turn && briefingOf(turn)
    this.agent = turn?.agent.name
    this.instructions = briefing?.instructions
    this.situation = briefing?.situation
    return briefing && `${briefing.instructions}\n\n${briefing.situation}`
  }

  toolDescriptions(turn: Turn | undefined): ReadonlyMap<string, string> {
    this.tools = turn ? briefingOf(turn).tools : new Map()
    return this.tools
  }

  /** Whether a tool of this name that the model calls is one of ours. */
  isOurs(tool: string): boolean {
    return this.toolNames().has(tool)
  }

  /** Nothing while the host's copy is current, as it always is where it is read each turn. */
  changes(turn: Turn | undefined): string | undefined {
    const { instructions, situation, tools }: Partial<Briefing> = turn ? briefingOf(turn) : {}
    const notes: string[] = []
    if (instructions !== this.instructions) {
      const heading = 'These instructions replace the ones above about your role:'
      notes.push(`${heading}\n\n${instructions ?? NO_AGENT}`)
    }
    for (const name of this.toolNames()) {
      const description = tools?.get(name)
      if (description === this.tools?.get(name)) continue
      notes.push(`The description of the tool ${name} is now:\n${description ?? NOTHING_TO_OFFER}`)
    }
    if (situation && situation !== this.situation) {
      notes.push(
        `This replaces what is said above of the date and of what is unavailable:\n${situation}`,
      )
    }
    return notes.join('\n\n') || undefined
  }

  private toolNames(): Set<string> {
    const always = MODEL_TOOLS.filter(({ optional }) => !optional).map(({ name }) => name)
    return new Set([...always, ...(this.tools?.keys() ?? [])])
  }
}
