import type { ModelMessage } from '@agentdir/host-api'

/** Messages have no ids here and older ones may go, so a place is counted from a message's text. */
interface Place {
  anchor: string
  offset: number
}

export function textOf({ content }: ModelMessage): string {
  if (typeof content === 'string') return content
  return content.map((part) => ('text' in part ? part.text : '')).join('')
}

/** Before the message that is to be answered, or else behind the tools' results. */
function placeAtEnd(texts: string[]): Place {
  const latest = texts.findLastIndex(Boolean)
  const offset = latest === texts.length - 1 ? 0 : texts.length - latest
  return { anchor: texts[latest] ?? '', offset }
}

/**
 * The notes that one turn has shown the model. Each stays where it was first put until the turn ends,
 * so that the turn's requests only grow. All before them is the same in the next turn, too.
 */
export class TurnNotes {
  private readonly places = new Map<string, Place | undefined>()

  /** The messages with all notes so far. One that is given again is shown once. */
  addTo(messages: ModelMessage[], notes: string[]): ModelMessage[] {
    for (const note of notes) if (!this.places.has(note)) this.places.set(note, undefined)
    if (this.places.size === 0) return messages

    const texts = messages.map((message) => (message.role === 'user' ? textOf(message) : ''))
    const placed = [...this.places].map(([content, known]) => {
      const place = known && texts.includes(known.anchor) ? known : placeAtEnd(texts)
      this.places.set(content, place)
      let index = texts.lastIndexOf(place.anchor) + place.offset
      // Some hosts move messages, and nothing may come between a call and its result.
      while (messages[index]?.role === 'tool') index++
      return { content, index }
    })
    // From the end, so that no note moves another's place.
    return placed
      .sort((a, b) => a.index - b.index)
      .reduceRight(
        (all, { content, index }) => all.toSpliced(index, 0, { role: 'user', content }),
        messages,
      )
  }
}
