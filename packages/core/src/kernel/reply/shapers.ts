import type { Element } from 'koishi'
import type { Turn } from '../turn/turn'

/** The way from the model's text to the chat. */
export interface Outlet {
  /** False where the host only collects texts, to send them later at a pace of its own. */
  readonly isLive: boolean
  /** Sends text as the model writes it, in messages of its own. Gives as much of it as was said. */
  say(text: string): Promise<string>
  /** Sends elements as they are, at once. False if they did not arrive. */
  post(content: Element[]): Promise<boolean>
  /** How many messages `say` would make of a text. */
  count(text: string): number
  /** How many more messages this reply may have, by the operator's cap and the platform's. */
  left(): number
  /** Whether a message has joined the turn since the text was written. The model then has another step. */
  isOvertaken(): boolean
  /** Absent where no chat is behind the outlet, and only the words count. */
  readonly recasting?: Recasting
}

/** What it takes to send the model's text in another form, such as a picture. */
export interface Recasting {
  /** The text without the host's own markup, and without what the host would keep from the chat. */
  markdownOf(text: string): string
  /** Markdown as messages that the platform takes. */
  partsOf(markdown: string): Element[][]
  /** Sends elements at once, while the history and the ledger keep the words. False if refused. */
  postFor(words: string, content: Element[]): Promise<boolean>
}

/** How a feature has a hand in the delivery of the model's text. */
export interface Shaper {
  appliesTo(turn: Turn): boolean
  /** Gives as much of the text as was said, in whatever form. The history and the ledger keep that. */
  deliver(turn: Turn, text: string, outlet: Outlet): Promise<string>
}

/** What one shaper says goes to the next, and what the last one says goes to the host. */
export function through(shapers: readonly Shaper[], turn: Turn, outlet: Outlet): Outlet['say'] {
  return shapers.reduceRight<Outlet['say']>(
    (say, shaper) => (text) => shaper.deliver(turn, text, { ...outlet, say }),
    (text) => outlet.say(text),
  )
}
