import { type Element, h } from 'koishi'
import { toImage } from '../../kernel/code/images'
import type { Host } from '../../kernel/turn/host'
import type { Turn } from '../../kernel/turn/turn'
import { ToolError } from '../../kernel/util/tool-errors'

const MAX_PICTURES = 3
const IMG = /<img\s[^<>]*>(?:<\/img>)?/gi
const SRC = /\ssrc=["']?([^\s"'>]+?)(?:["'\s]|\/?>)/i
/** Never a URL or a path, which would let a member have the bot fetch or show anything. */
const STORED = /^(?:artifact|asset):\/\//

/** Takes the `<img src>` tags out of the model's text. All other markup stays, as text. */
export function splitPictures(written: string): { text: string; addresses: string[] } {
  const addresses: string[] = []
  const text = written.replace(IMG, (tag) => {
    const address = SRC.exec(tag)?.[1]
    if (!address) return tag
    addresses.push(address)
    return ' '
  })
  return { text, addresses }
}

export function loadPictures(
  host: Host,
  { channel }: Turn,
  addresses: string[],
): Promise<Element[]> {
  if (addresses.length > MAX_PICTURES) {
    throw new ToolError(`an update may have ${MAX_PICTURES} pictures`)
  }
  async function load(address: string): Promise<Element> {
    const bytes = STORED.test(address) && (await host.openStored(channel, address))
    if (!bytes) {
      throw new ToolError(
        `there is no picture at "${address}", so nothing was posted. ` +
          'Use an artifact:// or asset:// address that you were given.',
      )
    }
    return h.image(Buffer.from(bytes), toImage(bytes).mediaType)
  }
  return Promise.all(addresses.map(load))
}
