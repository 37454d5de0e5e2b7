import { type Element, h, Time, type Universal } from 'koishi'
import { isByAdmin } from '../kernel/ledger/records'
import type { Turn } from '../kernel/turn/turn'
import type { HostTurn } from './host-turn'

/** G1 waits at most 10 s before a part. After a longer silence, it will not send what is left. */
const GIVE_UP_MS = 15 * Time.second
const VERBATIM = /<text>(.*?)(?:<\/text>|$)/gs

interface Part {
  wording: string
  of: HostTurn
}

/** What a part is known by, whatever becomes of its images and its spacing. */
function wordingOf(elements: Element[]): string {
  const texts = h.select(elements, 'text').map(({ attrs }) => attrs.content)
  return texts.join('').replace(/\s/g, '')
}

function splitAtMessages(elements: Element[]): Element[][] {
  const parts: Element[][] = [[]]
  for (const element of elements) {
    if (element.type === 'message') parts.push(...splitAtMessages(element.children), [])
    else parts.at(-1)?.push(element)
  }
  return parts
}

/** The messages that G1 makes of the model's text. */
function partsOf(speech: string): Element[][] {
  const markup = speech.replace(VERBATIM, (_, text: string) => h.escape(text))
  const parts = splitAtMessages(h.transform(h.parse(markup), { inner_thought: false }))
  return parts.filter((part) => wordingOf(part) || part.some(({ type }) => type !== 'text'))
}

/**
 * G1 sends a reply part by part, mostly after its turn has ended. It says nothing of that and cannot
 * be told to stop. So we keep a channel's unsent parts, to know them when they pass through Koishi.
 */
export class PacedReplies {
  /** The turn whose part is with the platform now. */
  leaving?: HostTurn
  private parts: Part[] = []
  private movedAt = 0

  /** Those that have something left to say. */
  get turns(): Turn[] {
    const turns = this.unsent().flatMap(({ of }) => of.turn ?? [])
    return turns.filter(({ stopReason }) => !isByAdmin(stopReason))
  }

  expect(of: HostTurn, speech: string): void {
    const added = partsOf(speech).map((part) => ({ wording: wordingOf(part), of }))
    this.move([...this.unsent(), ...added])
  }

  /** Whether a message may go: all do but the parts of a stopped turn. `answered` is its cause. */
  letsPass(elements: Element[], answered?: Universal.Event): boolean {
    const parts = this.unsent()
    const wording = parts.length > 0 && wordingOf(elements)
    const index = parts.findIndex(
      (it) => it.wording === wording && (!answered || answered === it.of.cause.session?.event),
    )
    const sender = parts[index]?.of
    if (!sender) return true
    // The host sends in order, so it has left out any before this one.
    this.move(parts.slice(index + 1))
    if (isByAdmin(sender.turn?.stopReason)) return false
    this.leaving = sender
    return true
  }

  /** After a part that failed, the host sends no more of that turn. */
  giveUp(turnId: unknown): void {
    this.move(this.unsent().filter(({ of }) => of.id !== turnId))
    this.leaving = undefined
  }

  private unsent(): Part[] {
    if (performance.now() - this.movedAt > GIVE_UP_MS) this.parts = []
    return this.parts
  }

  private move(parts: Part[]): void {
    this.parts = parts
    this.movedAt = performance.now()
  }
}
