import { MIN_MEMORY_BYTES } from '../limits'
import { Wasm } from '../wasm'

const PAGE_BYTES = 65_536
const MAX_PAGES = 32_768

/**
 * The engine's whole memory. QuickJS's own limit misses most allocations, so the cap is here. It
 * can be set late because an engine is made before its run is known.
 */
export class CappedMemory extends Wasm.Memory {
  limitBytes = MIN_MEMORY_BYTES
  /** Whether the last request for more was refused. A refused one is first retried smaller. */
  exhausted = false

  constructor() {
    super({ initial: MIN_MEMORY_BYTES / PAGE_BYTES, maximum: MAX_PAGES })
  }

  get hasGrown(): boolean {
    return this.buffer.byteLength > MIN_MEMORY_BYTES
  }

  override grow(pages: number): number {
    this.exhausted = this.buffer.byteLength + pages * PAGE_BYTES > this.limitBytes
    if (this.exhausted) throw new RangeError('out of memory')
    return super.grow(pages)
  }
}
