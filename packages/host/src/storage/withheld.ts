import { readFileSync } from 'node:fs'
import { hasCode, replaceFileSync } from '@agentdir/kit'
import type { Logger } from 'koishi'
import { assertFormat } from './checkpoint'

const FORMAT = 1
/** The oldest are forgotten first. By then they have long left the model's window. */
const MAX_DIGESTS = 2000

/** The digests of what a provider's moderation has refused in one history. */
export class Withheld {
  private digests: Set<string>

  constructor(
    private readonly path: string,
    private readonly logger: Logger,
  ) {
    this.digests = new Set(this.read())
  }

  get isEmpty(): boolean {
    return this.digests.size === 0
  }

  has(digest: string): boolean {
    return this.digests.has(digest)
  }

  add(added: string[]): void {
    const digests = [...this.digests, ...added].slice(-Math.max(MAX_DIGESTS, added.length))
    this.digests = new Set(digests)
    try {
      replaceFileSync(this.path, JSON.stringify({ format: FORMAT, digests }))
    } catch (error) {
      this.logger.warn('%s was not saved, and is only held in memory: %s', this.path, String(error))
    }
  }

  /** For when the file has been removed with its history. */
  forget(): void {
    this.digests.clear()
  }

  private read(): string[] {
    let stored: { format: number; digests: string[] }
    try {
      stored = JSON.parse(readFileSync(this.path, 'utf8')) as typeof stored
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return []
      if (!(error instanceof SyntaxError)) throw error
      this.logger.warn('%s is lost, and will be made anew: %s', this.path, String(error))
      return []
    }
    assertFormat(this.path, stored.format, FORMAT)
    return stored.digests
  }
}
