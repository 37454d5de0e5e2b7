import { setImmediate } from 'node:timers/promises'
import type { Passage } from '../passages'
import { type Match, standingOut } from './fusion'
import { keyOf, similarity, type Vector, type VectorFile } from './vector-file'

/** How long a loop over all passages holds the event loop before it lets other work run. */
const SLICE_MS = 2

export interface Entry {
  key: string
  passage: Passage
}

/** Without the file's name and the line, so that moving a text costs nothing. */
export function embeddedText({ headings, text }: Passage): string {
  return [...headings, text].join('\n')
}

/** One version of an agent's passages, with the vectors that they have so far. */
export class Space {
  private constructor(
    readonly file: VectorFile,
    readonly entries: Entry[],
  ) {}

  static async of(file: VectorFile, passages: Iterable<Passage>): Promise<Space> {
    const entries: Entry[] = []
    await inSlices(passages, (passage) => {
      entries.push({ key: keyOf(embeddedText(passage)), passage })
    })
    return new Space(file, entries)
  }

  missing(): Entry[] {
    return this.entries.filter(({ key }) => !this.file.get(key))
  }

  async nearest(query: Vector): Promise<Match[]> {
    const all: Parameters<typeof standingOut>[0] = []
    await inSlices(this.entries, ({ key, passage }) => {
      const vector = this.file.get(key)
      if (vector?.length !== query.length) return
      all.push({ passage, similarity: similarity(query, vector) })
    })
    return standingOut(all)
  }
}

async function inSlices<T>(items: Iterable<T>, work: (item: T) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS
  for (const item of items) {
    work(item)
    if (performance.now() < sliceEnd) continue
    await setImmediate()
    sliceEnd = performance.now() + SLICE_MS
  }
}
