import { readFile, stat } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import type { MessageAllowance, Resource, SendOutcome } from '@agentdir/host-api'
import { download, type DownloadRules, head, imageTypeOf, MIB } from '@agentdir/kit'
import { type Bot, h, type Session } from 'koishi'
import { errorInfo, toError } from '../errors'
import type { Host } from '../host'
import type { Scope } from '../scope'
import { STORED_FILE } from '../storage/stores'
import { platformOf } from './platforms'
import type { Route, TextKind } from './platforms/platform'

/** The error for a send that returned no message id, and so may or may not have arrived. */
export const UNCONFIRMED = 'the platform confirmed no message'

const MAX_REASON_LENGTH = 300
/** Discord shows that the bot is typing for ten seconds. */
const TYPING_REPEAT_MS = 8000

/** One message as it was handed to the platform. */
export interface SentPart {
  elements: h[]
  outcome: SendOutcome
  index: number
  total: number
}

export interface Outgoing {
  /** Asked before each part. After a yes, the rest is not sent. */
  isStopped?(): boolean
  content: h[]
  kind: TextKind
  /** Some platforms take a message only as an answer to another. */
  replyTo?: Session
  allowance?: MessageAllowance
  /** Called if the allowance leaves messages out, with the number of those that go and of all. */
  onCut?(count: number, total: number): Promise<unknown>
}

/** Looked up for each use, since a bot can be removed and made anew at any time. */
export function currentBot(host: Host, { platform, selfId }: Scope): Bot {
  const bot = host.bots.find((bot) => bot.platform === platform && bot.selfId === selfId)
  if (!bot) throw new Error(`there is no bot "${selfId}" on the platform "${platform}"`)
  return bot
}

export function routeTo(host: Host, scope: Scope, replyTo?: Session): Route {
  const bot = currentBot(host, scope)
  const session = replyTo?.bot.sn === bot.sn ? replyTo : undefined
  return { bot, scope, config: host.config.chat, session }
}

export function downloadRules({ ctx, config }: Host, privateHosts: string[]): DownloadRules {
  const { maxDownloadSize, downloadTimeout } = config.chat
  const maxBytes = Math.floor(maxDownloadSize * MIB)
  return { maxBytes, timeoutMs: downloadTimeout * 1000, privateHosts, http: ctx.get('http') }
}

async function loadImage(host: Host, scope: Scope, src: string): Promise<Resource> {
  if (STORED_FILE.test(src)) return host.resources.of(scope).openStrict(src)
  const url = new URL(src)
  if (url.protocol !== 'file:')
    return { bytes: await download(url, downloadRules(host, [url.host])) }
  const { size } = await stat(url)
  if (size > host.config.chat.maxDownloadSize * MIB) throw new Error(`${src} is too large`)
  return { bytes: await readFile(url) }
}

/** Puts images in the place of their addresses. One that cannot be had becomes text. */
function attachImages(host: Host, scope: Scope, { content, kind }: Outgoing): Promise<h[]> {
  return h.transformAsync(content, {
    async img({ src }) {
      // A plugin's own link is for the adapter to follow.
      if (kind === 'verbatim' && !STORED_FILE.test(src)) return true
      try {
        const image = await loadImage(host, scope, src)
        const type = imageTypeOf(image.bytes, image.mediaType)
        if (!type) throw new Error(`${src} is not a PNG, JPEG, GIF or WebP image`)
        return h.image(Buffer.from(image.bytes), type)
      } catch (error) {
        host.logger.warn('could not attach an image: %s', errorInfo(error).message)
        return h.text(h('img', { src }).toString())
      }
    },
  })
}

/** Official QQ gives its reason in the body alone, and OneBot's error repeats the whole message. */
function reasonOf(thrown: unknown): string {
  const { errors, response, args, code } = Object(thrown)
  if (Array.isArray(errors) && errors.length > 0) return errors.map(reasonOf).join('; ')
  if (response?.status) return `[${response.status}] ${JSON.stringify(response.data)}`
  if (args && code) return `OneBot answered with retcode ${code}`
  return toError(thrown).message
}

function failure(host: Host, scope: Scope, thrown: unknown): SendOutcome {
  const error = head(reasonOf(thrown), MAX_REASON_LENGTH)
  host.logger.warn('could not send to %s:%s: %s', scope.platform, scope.channelId, error)
  return { delivered: false, error }
}

/** Breaks between messages become breaks between paragraphs where there would be too many. */
function joinedToFit(content: h[], most = Infinity): h[] {
  const isBreak = ({ type, children }: h): boolean => type === 'message' && children.length === 0
  if (content.filter(isBreak).length < most) return content
  return content.map((element) => (isBreak(element) ? h.text('\n\n') : element))
}

/** Formats and splits for the channel's platform, and sends one message after another. */
export async function* sendParts(
  host: Host,
  scope: Scope,
  outgoing: Outgoing,
): AsyncGenerator<SentPart> {
  const { content, kind, replyTo, allowance } = outgoing
  const platform = platformOf(scope.platform)
  let parts: h[][]
  try {
    const fitted = joinedToFit(content, allowance?.left)
    parts = platform.layOut(fitted, kind, routeTo(host, scope, replyTo))
  } catch (error) {
    yield { elements: content, outcome: failure(host, scope, error), index: 0, total: 1 }
    return
  }

  const { count = parts.length, notice } = allowance?.take(parts.length) ?? {}
  if (count < parts.length) {
    await outgoing.onCut?.(count, parts.length)
    parts = [...parts.slice(0, count), ...(notice ? [notice] : [])]
  }

  async function send(elements: h[]): Promise<SendOutcome> {
    const message = await attachImages(host, scope, { content: elements, kind })
    const ids = await platform.send(message, kind, routeTo(host, scope, replyTo))
    const messageIds = ids.filter(Boolean)
    if (messageIds.length === 0) throw new Error(UNCONFIRMED)
    return { delivered: true, messageIds }
  }

  const { pause } = host.config.chat
  for (const [index, elements] of parts.entries()) {
    if (index > 0 && pause > 0) await sleep(pause * 1000)
    if (outgoing.isStopped?.()) return
    const outcome = await send(elements).catch((error: unknown) => failure(host, scope, error))
    yield { elements, outcome, index, total: parts.length }
  }
}

/** Sends text that must arrive as it is. It counts as delivered only if all of it was. */
export async function sendMessage(
  host: Host,
  scope: Scope,
  content: h[],
  { replyTo, allowance }: Pick<Outgoing, 'replyTo' | 'allowance'>,
): Promise<SendOutcome> {
  const messageIds: string[] = []
  let isWithheld = false
  const onCut = async (count: number): Promise<boolean> => (isWithheld = count === 0)
  const parts = sendParts(host, scope, { content, kind: 'verbatim', replyTo, allowance, onCut })
  for await (const { outcome } of parts) {
    if (!outcome.delivered) return outcome
    messageIds.push(...outcome.messageIds)
  }
  if (isWithheld) return { delivered: false, error: 'this reply has had all its messages' }
  if (messageIds.length === 0) return failure(host, scope, new Error(UNCONFIRMED))
  return { delivered: true, messageIds }
}

/** Shows that the bot is typing, until the returned function is called. */
export function startTyping(host: Host, scope: Scope): () => void {
  const { showTyping } = platformOf(scope.platform)
  if (!showTyping || !host.config.chat.typing) return () => undefined

  const timer = setInterval(show, TYPING_REPEAT_MS)
  async function show(): Promise<void> {
    try {
      await showTyping?.(routeTo(host, scope))
    } catch (error) {
      clearInterval(timer)
      host.logger.debug('no typing indicator: %s', errorInfo(error).message)
    }
  }
  void show()
  return () => clearInterval(timer)
}
