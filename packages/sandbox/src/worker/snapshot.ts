import type { WasmMemory } from '../wasm'

const BLOCK_BYTES = 64 * 1024
const ZEROS = Buffer.alloc(BLOCK_BYTES)
/** A block that was written to stays resident, and makes every later comparison slower. */
const MAX_WRITTEN_BLOCKS = 48

/** A memory's content at one moment. It knows nothing of the layout, so it can miss nothing. */
export class Snapshot {
  private readonly size: number
  private readonly blocks: { live: Buffer; saved: Buffer }[] = []
  private readonly written = new Set<Buffer>()

  constructor(private readonly memory: WasmMemory) {
    this.size = memory.buffer.byteLength
    for (let start = 0; start < this.size; start += BLOCK_BYTES) {
      const live = Buffer.from(memory.buffer, start, BLOCK_BYTES)
      this.blocks.push({ live, saved: live.equals(ZEROS) ? ZEROS : Buffer.from(live) })
    }
  }

  /** Puts every byte back. Returns false if the memory has grown, or is not worth keeping. */
  restore(): boolean {
    if (this.memory.buffer.byteLength !== this.size) return false
    for (const { live, saved } of this.blocks) {
      if (live.equals(saved)) continue
      live.set(saved)
      this.written.add(live)
    }
    return this.written.size <= MAX_WRITTEN_BLOCKS
  }
}
