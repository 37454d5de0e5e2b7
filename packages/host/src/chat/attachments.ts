import { createHash } from 'node:crypto'
import type { ChannelResources } from '@agentdir/host-api'
import { decodeFile, downloadAttachment, head, imageTypeOf, withDeadline } from '@agentdir/kit'
import type { ImagePart, TextPart } from '@ai-sdk/provider-utils'
import type { h } from 'koishi'
import { errorInfo } from '../errors'
import type { Host } from '../host'
import { idOf, type Scope } from '../scope'
import { ASSET_ID_LENGTH } from '../storage/stores'
import { readForward } from './forwards'
import type { Received } from './inputs'
import { platformOf } from './platforms'
import { downloadRules, routeTo } from './send'
import { fileNameOf, markLines } from './transcript'

const TEXT_FILE = /\.(?:txt|md|log|csv|tsv|json|ya?ml|toml|ini|xml|html?|css|[jt]s|py|c|cpp|java)$/i
const MAX_SHOWN_CHARACTERS = 4000
const ASSET = 'asset://'

/** A channel's messages come from here, and their files are kept here. */
export interface Chat {
  host: Host
  scope: Scope
  resources: ChannelResources
}

/** An image, a text file or a forwarded bundle in a member's message. */
export interface Attachment {
  element: h
  /** Where it is among the assets, or will be once it is downloaded. */
  address: string
}

/** A file without a link has its name for a `src`, and a quoted file may have the same name. */
function sourceOf({ attrs }: h): string {
  return URL.canParse(attrs.src) ? attrs.src : (attrs.fileId ?? attrs.src)
}

/** Those of the quoted message come first. */
export function attachmentsOf({ id, data }: Received): Attachment[] {
  function addressOf(source: string): string {
    const hash = createHash('sha256').update(`${id} ${source}`).digest('hex')
    return ASSET + hash.slice(0, ASSET_ID_LENGTH)
  }

  function find(element: h): Attachment[] {
    const { type, attrs, children } = element
    // Its picture says no more than its name.
    if (type === 'face') return []
    if (type === 'forward' && attrs.id) return [{ element, address: addressOf(attrs.id) }]
    const isWanted = type === 'img' || (type === 'file' && TEXT_FILE.test(fileNameOf(element)))
    if (!isWanted || typeof attrs.src !== 'string') return children.flatMap(find)
    if (attrs.src.startsWith(ASSET)) return [{ element, address: attrs.src }]
    return [{ element, address: addressOf(sourceOf(element)) }]
  }
  return [...(data.quote?.elements ?? []), ...data.elements].flatMap(find)
}

/** Gets what an element stands for from its platform, which has only so long to answer. */
export async function fetchBytes({ host, scope }: Chat, element: h): Promise<Uint8Array> {
  const route = routeTo(host, scope)
  const rules = downloadRules(host, host.config.chat.privateHosts)
  const deadline = { ms: rules.timeoutMs, late: () => new Error('the platform gave no answer') }
  const { unpack, linkOf } = platformOf(scope.platform)
  if (element.type === 'forward') {
    if (!unpack) throw new Error('this platform does not give what a bundle holds')
    const read = (): Promise<string> => readForward(element, (bundle) => unpack(bundle, route))
    return Buffer.from(await withDeadline(deadline, read))
  }
  const link = linkOf && (await withDeadline(deadline, () => linkOf(element, route)))
  return downloadAttachment(route.bot, link ?? element.attrs.src, rules)
}

/** A link is tried once, and the outcome kept, so that each request says the same of it. */
async function bytesOf(chat: Chat, attachment: Attachment): Promise<Uint8Array | undefined> {
  const { host, scope, resources } = chat
  const { element, address } = attachment
  const kept = await resources.open(address)
  if (kept || address === element.attrs.src) return kept?.bytes

  const id = address.slice(ASSET.length)
  const downloads = host.resources.downloadsOf(scope)
  if (downloads.hasFailed(id)) return undefined
  try {
    const bytes = await fetchBytes(chat, element)
    if (element.type === 'img') {
      if (!imageTypeOf(bytes)) throw new Error('it is not in a format that models take')
    } else if (decodeFile(bytes) === undefined) throw new Error('it is not text; save it as UTF-8')
    await downloads.keep(id, bytes)
    return bytes
  } catch (error) {
    const { message } = errorInfo(error)
    host.logger.info('an attachment in %s was not loaded: %s', idOf(scope), message)
    await downloads.noteFailure(id, message)
    return undefined
  }
}

/** What shows an attachment to the model, or tells it that there is nothing to see. */
export async function partOf(chat: Chat, attachment: Attachment): Promise<TextPart | ImagePart> {
  const { element, address } = attachment
  const bytes = await bytesOf(chat, attachment)
  const mediaType = bytes && imageTypeOf(bytes)
  if (mediaType) return { type: 'image', image: Buffer.from(bytes).toString('base64'), mediaType }
  const whole = bytes && element.type !== 'img' ? decodeFile(bytes) : undefined
  if (whole === undefined) {
    return { type: 'text', text: `\n[${address} could not be loaded]` }
  }
  const shown = head(whole, MAX_SHOWN_CHARACTERS)
  const extent = shown === whole ? 'content' : 'start'
  return { type: 'text', text: `\n[${extent} of ${address}]\n${markLines(shown)}` }
}
