import type { Context } from 'koishi'

/** A list that features add to. An entry leaves with the plugin that added it. */
export class Seam<Entry> {
  private entries: readonly Entry[] = []

  /** In the order in which they were added. */
  get all(): readonly Entry[] {
    return this.entries
  }

  add(ctx: Context, ...added: Entry[]): void {
    ctx.effect(() => {
      this.entries = [...this.entries, ...added]
      return () => (this.entries = this.entries.filter((entry) => !added.includes(entry)))
    })
  }
}
