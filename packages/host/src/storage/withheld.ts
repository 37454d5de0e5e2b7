import type { Logger } from 'koishi'
import { z } from 'zod'
import { type Format, readStored, writeStored } from './formats'

const FORMAT: Format = { version: 1, shape: z.object({ digests: z.array(z.string()) }) }
/** The oldest are forgotten first. By then they have long left the model's window. */
const MAX_DIGESTS = 2000

/** The digests of what a provider's moderation has refused in one history. */
export class Withheld {
  private digests: Set<string>

  constructor(
    private readonly path: string,
    private readonly logger: Logger,
  ) {
    this.digests = new Set(readStored<{ digests: string[] }>(path, FORMAT, logger)?.digests)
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
    writeStored(this.path, FORMAT, { digests }, this.logger)
  }

  /** For when the file has been removed with its history. */
  forget(): void {
    this.digests.clear()
  }
}
