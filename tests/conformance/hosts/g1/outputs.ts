import type { AgentMessage } from '@agentdir/host-api'
import type { h } from 'koishi'

export interface Output {
  message: AgentMessage
  segments: h[][]
}

/**
 * What a turn has said and the sender has yet to take. It has the fault of `OutputQueue` in
 * `core/src/runtimes/output.ts`: a sender that is waiting when the queue closes gets `undefined`.
 */
export class Outputs {
  private readonly unsent: Output[] = []
  private waiting?: { resolve(output?: Output): void; reject(failure: Error): void }
  private closing?: { failure?: Error }

  push(output: Output) {
    if (this.waiting) this.waiting.resolve(output)
    else this.unsent.push(output)
    this.waiting = undefined
  }

  close(failure?: Error) {
    this.closing = { failure }
    if (failure) this.waiting?.reject(failure)
    else this.waiting?.resolve()
  }

  async *[Symbol.asyncIterator]() {
    while (this.unsent.length > 0 || !this.closing) {
      const next = new Promise<Output | undefined>((resolve, reject) => {
        if (this.unsent.length > 0) resolve(this.unsent.shift())
        else this.waiting = { resolve, reject }
      })
      yield (await next)!
    }
    if (this.closing.failure) throw this.closing.failure
  }
}
