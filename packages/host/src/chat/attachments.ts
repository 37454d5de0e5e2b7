import { createHash } from 'node:crypto'
import type { AgentPlugin, ChannelResources } from '@agentdir/host-api'
import {
  decodeAttached,
  downloadAttachment,
  DownloadError,
  imageTypeOf,
  kindOfFile,
  MIB,
  previewOf,
  withDeadline,
} from '@agentdir/kit'
import type { ImagePart, TextPart } from '@ai-sdk/provider-utils'
import type { h } from 'koishi'
import { errorInfo } from '../errors'
import type { Host } from '../host'
import { idOf, type Scope } from '../scope'
import { MAX_RESOURCE_BYTES } from '../storage/resources'
import { ASSET_ID_LENGTH, type Failure } from '../storage/stores'
import { readForward } from './forwards'
import type { Received } from './inputs'
import { platformOf } from './platforms'
import { downloadRules, routeTo } from './send'
import { fileNameOf } from './transcript'

const ASSET = 'asset://'
const NOT_TEXT = 'it is not text; save it as UTF-8'

/** A channel's messages come from here, and their files are kept here. */
export interface Chat {
  host: Host
  scope: Scope
  resources: ChannelResources
  plugins: AgentPlugin[]
}

/** An image, a text file, a document or a forwarded bundle in a member's message. */
export interface Attachment {
  element: h
  /** Where it is among the assets, or will be once it is downloaded. Of a document, its text. */
  address: string
}

/** A file without a link has its name for a `src`, and a quoted file may have the same name. */
function sourceOf({ attrs }: h): string {
  return URL.canParse(attrs.src) ? attrs.src : (attrs.fileId ?? attrs.src)
}

function isDocument(element: h): boolean {
  return element.type === 'file' && kindOfFile(fileNameOf(element)) === 'document'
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
    const isWanted = type === 'img' || (type === 'file' && kindOfFile(fileNameOf(element)))
    if (!isWanted || typeof attrs.src !== 'string') return children.flatMap(find)
    if (attrs.src.startsWith(ASSET) && !isDocument(element))
      return [{ element, address: attrs.src }]
    return [{ element, address: addressOf(sourceOf(element)) }]
  }
  return [...(data.quote?.elements ?? []), ...data.elements].flatMap(find)
}

/** Gets what an element stands for from its platform, which has only so long to answer. */
export async function fetchBytes(
  { host, scope, resources }: Chat,
  element: h,
): Promise<Uint8Array> {
  const src = String(element.attrs.src)
  if (src.startsWith(ASSET)) return (await resources.openStrict(src)).bytes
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

/** Its message is for the model, which can pass it on. Other errors may name the operator's network. */
class Unreadable extends Error {}

function causeOf({ host }: Chat, error: unknown): string | undefined {
  if (error instanceof Unreadable) return error.message
  if (!(error instanceof DownloadError)) return undefined
  if (error.code === 'too-large') return `it is larger than ${host.config.chat.maxDownloadSize} MiB`
  if (error.code === 'late') return 'its download took too long'
  return error.code === 'status' ? 'its link has expired or was refused' : undefined
}

async function textOfDocument({ plugins }: Chat, name: string, bytes: Uint8Array): Promise<Buffer> {
  const read = await plugins.find((it) => it.readDocument)?.readDocument?.(name, bytes)
  if (!read) throw new Unreadable('documents cannot be read here')
  if ('problem' in read) throw new Unreadable(read.problem)
  const text = Buffer.from(read.text)
  if (text.length <= MAX_RESOURCE_BYTES) return text
  throw new Unreadable(`its text is longer than ${MAX_RESOURCE_BYTES / MIB} MiB`)
}

/** What is kept of an attachment. */
async function load(chat: Chat, element: h): Promise<Uint8Array> {
  const bytes = await fetchBytes(chat, element)
  if (isDocument(element)) return textOfDocument(chat, fileNameOf(element), bytes)
  if (element.type === 'img') {
    if (!imageTypeOf(bytes)) throw new Unreadable('it is not in a format that models take')
  } else if (decodeAttached(bytes) === undefined) throw new Unreadable(NOT_TEXT)
  return bytes
}

/** A link is tried once, and the outcome kept, so that each request says the same of it. */
async function contentOf(chat: Chat, attachment: Attachment): Promise<Uint8Array | Failure> {
  const { host, scope, resources } = chat
  const { element, address } = attachment
  const kept = await resources.open(address)
  if (kept || address === element.attrs.src) return kept?.bytes ?? {}

  const id = address.slice(ASSET.length)
  const downloads = host.resources.downloadsOf(scope)
  const earlier = await downloads.failureOf(id)
  if (earlier) return earlier
  try {
    const bytes = await load(chat, element)
    await downloads.keep(id, bytes)
    return bytes
  } catch (error) {
    const failure = { reason: errorInfo(error).message, cause: causeOf(chat, error) }
    host.logger.info('an attachment in %s was not loaded: %s', idOf(scope), failure.reason)
    await downloads.noteFailure(id, failure)
    return failure
  }
}

/** What shows an attachment to the model, or tells it why there is nothing to see. */
export async function partOf(chat: Chat, attachment: Attachment): Promise<TextPart | ImagePart> {
  const { element, address } = attachment
  function failed({ cause }: Failure): TextPart {
    const why = cause ? `: ${cause.replace(/\.$/, '')}. If you are asked about it, say so.` : ''
    return { type: 'text', text: `\n[${address} could not be loaded${why}]` }
  }

  const bytes = await contentOf(chat, attachment)
  if (!(bytes instanceof Uint8Array)) return failed(bytes)
  const mediaType = imageTypeOf(bytes)
  if (mediaType) return { type: 'image', image: Buffer.from(bytes).toString('base64'), mediaType }
  if (element.type === 'img') return failed({})
  const text = decodeAttached(bytes)
  if (text === undefined) return failed({ cause: NOT_TEXT })
  return { type: 'text', text: `\n${previewOf(text, address)}` }
}
