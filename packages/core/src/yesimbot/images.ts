import type { MessageInput } from '@agentdir/host-api'
import { h, type Session } from 'koishi'
import { decodeImage } from '../kernel/code/images'
import { noteLooks } from '../kernel/ledger/looks'
import { ToolError } from '../kernel/util/tool-errors'
import type { HostChannel } from './host-channel'

const ASSET = 'asset://'
const ASSET_ID = /^[\da-f]{32}$/
/** Stands for the address of an image that the host has not stored. */
const NOT_KEPT = '(not kept)'

/** The addresses at which the host's `read` finds a message's images later on. */
export async function keepImages(hosted: HostChannel, input: MessageInput): Promise<string[]> {
  if (hosted.runtime?.imagesOf) return hosted.runtime.imagesOf(input)
  const sources = h.select(input.data.elements, 'img').map(sourceOf)
  return Promise.all(sources.map((source) => keepImage(hosted, source)))
}

/** Tells the ledger whom a message mentions, and where the host has its images. It stores none. */
export function showMessage(
  { runtime }: HostChannel,
  input: MessageInput,
  session?: Session,
): void {
  if (!session) return
  const { elements } = input.data
  const sources = h.select(elements, 'img').map(sourceOf)
  // Those of a quoted message come first.
  const addresses =
    (sources.length > 0 && runtime?.imagesOf?.(input).slice(-sources.length)) || sources
  noteLooks(
    session,
    elements,
    addresses.map((it) => (it.startsWith(ASSET) ? it : '')),
  )
}

/** YesImBot leaves only the id of an image that it has stored. */
function sourceOf({ attrs: { src, id } }: h): string {
  return !src && ASSET_ID.test(id) ? ASSET + id : String(src)
}

/** Links are left alone: fetching what strangers name is the host's business. */
async function keepImage({ resources }: HostChannel, source: string): Promise<string> {
  if (source.startsWith(ASSET)) return source
  if (!source.startsWith('data:')) return NOT_KEPT
  try {
    return ASSET + (await resources.assets.put(decodeImage({ base64: source }).bytes))
  } catch (error) {
    if (error instanceof ToolError) return NOT_KEPT
    throw error
  }
}
