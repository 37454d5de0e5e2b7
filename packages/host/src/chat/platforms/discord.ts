import { setTimeout as sleep } from 'node:timers/promises'
import { type Bot, type Context, h, Service, Time, type Universal } from 'koishi'
import { layOut } from '../../formatting/layout'
import { codeOr } from '../../formatting/reply'
import { mend, takeEdit } from './discord-incoming'
import { type Platform, type Route, sendAsIs, type TextKind } from './platform'

const MENTION = /(?<!\\)@(?=everyone|here)|(?<=<)@/
const CODE_OR_MENTION = codeOr(MENTION)
const URL_OR_MARKUP =
  /https?:\/\/(?:[^\s<>@*`|\\]|@(?!everyone|here))+|[\\*_`~|[\]<@]|[#>-](?<=^ *.)|\.(?<=^ *\d+\.)/gm

const MAX_RETRIES = 5
const MAX_WAIT_MS = Time.minute

/** What we use of the adapter's encoder. */
interface Encoder {
  buffer: string
  addition: Record<string, unknown>
  visit(element: h): Promise<void>
  send(content: h[]): Promise<Universal.Message[]>
}
type EncoderClass = new (bot: Bot, id: string, referrer: unknown, options: object) => Encoder

function escapeMentions(markdown: string): string {
  return markdown.replace(CODE_OR_MENTION, (found) => (found === '@' ? '\\@' : found))
}

/** A backslash inside a link would become part of it. */
function escapeMarkup(text: string): string {
  return text.replace(URL_OR_MARKUP, (found) => (found.length > 1 ? found : `\\${found}`))
}

/** Tells Discord to ping those whom the elements mention, whatever the text holds. */
function allowedMentions(message: h[]): object {
  const mentions = h.select(message, 'at').map(({ attrs }) => attrs)
  const ids = mentions.map(({ id }) => String(id)).filter((id) => /^\d+$/.test(id))
  return {
    parse: mentions.some(({ type }) => type) ? ['everyone'] : [],
    users: [...new Set(ids)],
    replied_user: true,
  }
}

/**
 * The adapter escapes Markdown in text and turns `<` in code into `&lt;`, with no way around either,
 * and leaves `<@id>` live. So text goes straight into its encoder, which does all the rest.
 */
async function send(message: h[], kind: TextKind, route: Route): Promise<string[]> {
  const { bot, scope, session } = route
  const Base = Reflect.get(bot.constructor, 'MessageEncoder') as EncoderClass | undefined
  if (!Base || !('sendEmbed' in Base.prototype)) return sendAsIs(message, kind, route)

  class TextEncoder extends Base {
    override async visit(element: h): Promise<void> {
      const { type, attrs } = element
      this.addition.allowed_mentions = allowedMentions(message)
      if (type === 'text') {
        this.buffer += kind === 'markdown' ? attrs.content : escapeMarkup(attrs.content)
      } else if (type === 'quote') {
        this.addition.message_reference = { message_id: attrs.id, fail_if_not_exists: false }
      } else {
        await super.visit(element)
      }
    }
  }
  const encoder = new TextEncoder(bot, scope.channelId, session?.event.referrer, { session })
  return (await encoder.send(message)).flatMap(({ id }) => id ?? [])
}

/** Discord did nothing with a request that it answers with 429, so to repeat it doubles nothing. */
async function despiteRateLimits(request: () => unknown): Promise<unknown> {
  let waitedMs = 0
  for (let retries = 0; ; retries++) {
    try {
      return await request()
    } catch (error) {
      const { status, data, headers } = Object(Object(error).response)
      if (status !== 429) throw error
      const waitMs = Number(data?.retry_after ?? headers.get('retry-after') ?? 1) * Time.second
      waitedMs += waitMs
      const mayWait = retries < MAX_RETRIES && waitedMs <= MAX_WAIT_MS
      if (!mayWait) throw error
      await sleep(waitMs, undefined, { ref: false })
    }
  }
}

/** Puts `around` in the way of one object's method, until the returned function is called. */
function wrap(target: object, key: PropertyKey, around: (call: () => unknown) => unknown) {
  const method = Reflect.get(target, key)
  Reflect.set(target, key, function (this: unknown, ...args: unknown[]) {
    return around(() => Reflect.apply(method, this, args))
  })
  return () => void Reflect.set(target, key, method)
}

/** Every request goes through the bot's `http`: our replies, a command's answer and lookups. */
function install(ctx: Context): void {
  const undoing = new Map<number, (() => void)[]>()
  function mendBot(bot: Bot): void {
    const http: object | undefined =
      bot.platform === 'discord' ? Reflect.get(bot, 'http') : undefined
    if (!http || undoing.has(bot.sn)) return
    undoing.set(bot.sn, [
      wrap(http, Service.invoke, despiteRateLimits),
      wrap(bot, '_getMessage', (fetch) => takeEdit(bot) ?? fetch()),
    ])
  }
  ctx.bots.forEach(mendBot)
  ctx.on('bot-connect', mendBot)
  ctx.on('bot-removed', (bot) => void undoing.delete(bot.sn))
  ctx.on('dispose', () => [...undoing.values()].flat().forEach((undo) => undo()))
}

export const discord: Platform = {
  mend,
  install,
  layOut(content, kind, { config }) {
    const limit = config.maxLength.discord
    if (kind === 'markdown') return layOut(content, { limit, format: escapeMentions, fences: true })
    return layOut(content, { limit, sizeOf: (text) => escapeMarkup(text).length })
  },
  send,
  showTyping: async ({ bot, scope }) => bot.internal?.triggerTypingIndicator?.(scope.channelId),
}
