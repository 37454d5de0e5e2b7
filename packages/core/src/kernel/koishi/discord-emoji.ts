// The Discord adapter looks for emoji with `/<a?:(.*):(.+?)>/`, in whatever it receives, fetches or
// has sent. On `<:` repeated, that takes seconds. It cannot be replaced, so it never sees such a text.

import { isRecord } from '@agentdir/kit'
import { type Bot, type Context, h } from 'koishi'

/** With no more than these, the adapter is quick on any text. */
const MAX_COLONS = 64
const FALSE_START = /(?<=<a?):(?!\w{1,32}:\d{1,20}>)/g
/** It looks the same, and keeps the text's length. */
const MODIFIER_COLON = '\ua789'

function defused(text: string): string {
  return text.split(':').length - 1 > MAX_COLONS ? text.replace(FALSE_START, MODIFIER_COLON) : text
}

function defuse(message: unknown): unknown {
  if (isRecord(message) && typeof message.content === 'string') {
    message.content = defused(message.content)
  }
  return message
}

export function defuseFalseEmoji(ctx: Context): void {
  /** The adapter fetches the message that another one replies to. */
  function watchFetches({ internal }: Bot): void {
    if (!internal?.getChannelMessage || Object.hasOwn(internal, 'getChannelMessage')) return
    const fetch = internal.getChannelMessage.bind(internal)
    internal.getChannelMessage = async (...args: unknown[]) => defuse(await fetch(...args))
    ctx.on('dispose', () => void delete internal.getChannelMessage)
  }

  // The adapter announces each payload before it decodes it.
  ctx.on('internal/session', (session) => {
    const { type, _type, _data } = session.event
    if (type !== 'internal' || !_type?.startsWith('discord/message-')) return
    defuse(_data)
    watchFetches(session.bot)
  })
  ctx.on('before-send', ({ event }) => {
    if (event.platform !== 'discord') return
    for (const { attrs } of h.select(event.message?.elements ?? [], 'text')) defuse(attrs)
  })
}
