import type { Passage } from '../passages'
import { Slices } from '../slices'
import { type Match, standingOut } from './fusion'
import { keyOf, similarity, type Vector, type VectorFile } from './vector-file'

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
    await new Slices().each(passages, (passage) => {
      entries.push({ key: keyOf(embeddedText(passage)), passage })
    })
    return new Space(file, entries)
  }

  missing(): Entry[] {
    return this.entries.filter(({ key }) => !this.file.get(key))
  }

  async nearest(query: Vector): Promise<Match[]> {
    const all: Parameters<typeof standingOut>[0] = []
    await new Slices().each(this.entries, ({ key, passage }) => {
      const vector = this.file.get(key)
      if (vector?.length !== query.length) return
      all.push({ passage, similarity: similarity(query, vector) })
    })
    return standingOut(all)
  }
}
