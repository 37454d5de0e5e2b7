import type { Briefing } from '../kernel/reply/briefing'

/** Stands for the description of a tool that a host which freezes its list must have all the same. */
export const NOTHING_TO_OFFER = 'Not available now.'

const NO_AGENT = 'None. Do not play that role any more.'

/** What the host was last given for the model, and so what the model has to be told has changed. */
export class HostPrompt {
  /** The agent whose instructions the host holds. */
  agent?: string
  private instructions?: string
  private situation?: string
  /** Descriptions by name. */
  private tools = new Map<string, string>()

  /** The situation comes last, so that the rest stays in the provider's cache from day to day. */
  prompt(briefing: Briefing | undefined): string | undefined {
    this.agent = briefing?.agent
    this.instructions = briefing?.instructions
    this.situation = briefing?.situation
    return briefing && `${briefing.instructions}\n\n${briefing.situation}`
  }

  noteTools(tools: { name: string; description: string }[]): void {
    this.tools = new Map(tools.map(({ name, description }) => [name, description]))
  }

  /** Whether a tool of this name that the model calls is one of ours. */
  isOurs(tool: string): boolean {
    return this.tools.has(tool)
  }

  /** Nothing while the host's copy is current, as it always is where it is read each turn. */
  changes(briefing: Partial<Briefing> = {}): string | undefined {
    const { instructions, situation, tools } = briefing
    const notes: string[] = []
    if (instructions !== this.instructions) {
      const heading = 'These instructions replace the ones above about your role:'
      notes.push(`${heading}\n\n${instructions ?? NO_AGENT}`)
    }
    for (const [name, given] of this.tools) {
      const description = tools?.get(name) ?? NOTHING_TO_OFFER
      if (description === given) continue
      notes.push(`The description of the tool ${name} is now:\n${description}`)
    }
    if (situation && situation !== this.situation) {
      notes.push(
        `This replaces what is said above of the date and of what is unavailable:\n${situation}`,
      )
    }
    return notes.join('\n\n') || undefined
  }
}
