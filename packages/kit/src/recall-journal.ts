// The recalls that are yet to be carried out on disk, so that a crash or a failure loses none.
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { appendSync } from './files'

/** The name holds the version of the format. */
const FILE = 'recalls.v1.jsonl'

/** Keeps each recall in `folder` from when it is heard until all that were heard are done. */
export class RecallJournal<Recall> {
  private readonly path: string
  private readonly open = new Set<Recall>()

  constructor(
    folder: string,
    private readonly onError: (error: unknown) => void,
  ) {
    this.path = join(folder, FILE)
  }

  /** What an earlier run left undone. */
  resume(): Recall[] {
    if (!existsSync(this.path)) return []
    this.attempt(() => {
      for (const line of readFileSync(this.path, 'utf8').split('\n').filter(Boolean)) {
        this.attempt(() => this.open.add(JSON.parse(line) as Recall))
      }
      this.finish([])
    })
    return [...this.open]
  }

  add(recall: Recall): void {
    this.open.add(recall)
    // The break comes first, so that a line torn by a crash spoils no other.
    this.attempt(() => appendSync(this.path, `\n${JSON.stringify(recall)}`))
  }

  finish(done: Recall[]): void {
    for (const recall of done) this.open.delete(recall)
    if (this.open.size === 0) this.attempt(() => rmSync(this.path, { force: true }))
  }

  /** A recall is carried out even if its journal fails. */
  private attempt(action: () => unknown): void {
    try {
      action()
    } catch (cause) {
      this.onError(new Error(`${this.path} failed: ${String(cause)}`, { cause }))
    }
  }
}
