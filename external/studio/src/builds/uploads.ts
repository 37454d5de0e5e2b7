import { randomUUID } from 'node:crypto'
import type { Context } from 'koishi'
import type { BridgeCall } from 'koishi-plugin-agentdir'
import { invalid } from './errors'
import { LIMITS } from './limits'

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/

interface Upload {
  id: string
  /** In base64, by index. */
  chunks: Map<number, string>
  chars: number
  stopTimer(): void
}

function placeOf({ agent, channel }: BridgeCall): string {
  const { platform, channelId, direct, selfId } = channel
  return JSON.stringify([agent, platform, channelId, direct ? selfId : ''])
}

function checkChunk(index: number, data: string): string {
  const { chunks, chunkChars } = LIMITS
  if (index >= chunks || data.length > chunkChars) {
    throw invalid(`an upload has up to ${chunks} chunks from 0, each of ${chunkChars} characters`)
  }
  // Tools that write base64 break it into lines.
  const chunk = data.replace(/\s+/g, '')
  if (BASE64.test(chunk)) return chunk
  throw invalid(`chunk ${index} is not base64. Encode the bytes of the .schem, without a header.`)
}

/** Files that are still arriving: in memory, and one for each agent in each channel. */
export class Uploads {
  private readonly pending = new Map<string, Upload>()

  constructor(private readonly ctx: Context) {}

  /** Without an `id`, a new upload takes the place of any that was abandoned. Gives its id. */
  add(call: BridgeCall, id: string | undefined, index: number, data: string): string {
    const chunk = checkChunk(index, data)
    const upload = id === undefined ? this.begin(call) : this.find(call, id)
    const earlier = upload.chunks.get(index)
    if (earlier === chunk) return upload.id
    if (earlier !== undefined) {
      throw invalid(`chunk ${index} has come before, with other data. The first one is kept.`)
    }

    this.assertRoom(upload, chunk.length)
    upload.chunks.set(index, chunk)
    upload.chars += chunk.length
    return upload.id
  }

  /** All chunks in their order, if there are exactly `count`. */
  whole(call: BridgeCall, id: string, count: number): string {
    const { chunks } = this.find(call, id)
    const indices = Array.from({ length: Math.min(count, LIMITS.chunks + 1) }, (_, index) => index)
    const missing = indices.filter((index) => !chunks.has(index))
    if (missing.length > 0) {
      throw invalid(`these chunks are missing: ${missing.join(', ')}. Nothing was changed.`)
    }
    if (chunks.size !== count) {
      throw invalid(`the upload has ${chunks.size} chunks, not ${count}. Nothing was changed.`)
    }
    return indices.map((index) => chunks.get(index)).join('')
  }

  drop(call: BridgeCall, id: string): void {
    const upload = this.pending.get(placeOf(call))
    if (upload?.id !== id) return
    upload.stopTimer()
    this.pending.delete(placeOf(call))
  }

  private begin(call: BridgeCall): Upload {
    const place = placeOf(call)
    this.pending.get(place)?.stopTimer()
    const stopTimer = this.ctx.setTimeout(() => this.pending.delete(place), LIMITS.uploadMs)
    const upload = { id: randomUUID(), chunks: new Map(), chars: 0, stopTimer }
    this.pending.set(place, upload)
    return upload
  }

  private find(call: BridgeCall, id: string): Upload {
    const upload = this.pending.get(placeOf(call))
    if (upload?.id === id) return upload
    throw invalid(
      `there is no such upload here. One lasts ${LIMITS.uploadMs / 60_000} minutes, or until it is ` +
        'imported, the next one begins or the bot restarts. Begin again, without "upload".',
    )
  }

  private assertRoom(upload: Upload, chars: number): void {
    if (upload.chars + chars > LIMITS.uploadChars) {
      throw invalid(`an upload can have ${LIMITS.uploadChars} characters. Gzip the file.`)
    }
    const held = [...this.pending.values()].reduce((sum, other) => sum + other.chars, 0)
    if (held + chars > LIMITS.pendingChars) {
      throw invalid('the studio holds too many uploads. Try again in a few minutes.')
    }
  }
}
