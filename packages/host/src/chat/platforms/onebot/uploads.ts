import { type Bot, type Context, h, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { parsed } from '../../../json'
import { ChannelType } from '../../../scope'

/** NapCat holds a file's message back for up to 1.5 s, while it asks QQ for the link. */
const WAIT_FOR_MESSAGE_MS = 3 * Time.second

const Upload = z.object({
  notice_type: z.literal('group_upload'),
  group_id: z.coerce.string(),
  user_id: z.coerce.string(),
  file: z.object({
    id: z.string(),
    name: z.string(),
    busid: z.number().optional(),
    url: z.string().optional(),
  }),
})

type Listener = (event: { data: unknown }) => void
type Socket = Record<
  'addEventListener' | 'removeEventListener',
  (type: 'message', listener: Listener) => void
>

/** A forward connection is the adapter's. A reverse one is kept on the bot, under a symbol. */
function socketOf(bot: Bot): Socket | undefined {
  const key = Object.getOwnPropertySymbols(bot).find(({ description }) => description === 'socket')
  return (key ? Reflect.get(bot, key) : Reflect.get(bot.adapter ?? {}, 'socket')) ?? undefined
}

function uploadIn(frame: string): z.infer<typeof Upload> | undefined {
  return frame.includes('"group_upload"') ? Upload.safeParse(parsed(frame)).data : undefined
}

function dispatchAsMessage(bot: Bot, { group_id, user_id, file }: z.infer<typeof Upload>): void {
  const { id, name, busid, url } = file
  const elements = [h('file', { src: url ?? name, file: name, fileId: id, busid })]
  bot.dispatch(
    bot.session({
      type: 'message',
      channel: { id: group_id, type: ChannelType.TEXT },
      guild: { id: group_id },
      user: { id: user_id },
      message: { elements, content: elements.join('') },
    }),
  )
}

/**
 * Makes a message of a file that comes only as a `group_upload` notice. The adapter drops that
 * notice before it makes a session, so it is read from the socket. NapCat and LLOneBot send a
 * message as well, under another file id at times, and then the notice is passed over.
 */
export function hearUploads(ctx: Context): void {
  const sent = new LRUCache<string, true>({ max: 1000, ttl: 10 * WAIT_FOR_MESSAGE_MS })
  const listening = new Map<string, () => void>()

  function listen(bot: Bot): void {
    if (bot.platform !== 'onebot') return
    listening.get(bot.sid)?.()
    const socket = socketOf(bot)
    const listener: Listener = ({ data }) => {
      const upload = uploadIn(String(data))
      if (!upload) return
      const key = [bot.selfId, upload.group_id, upload.user_id, upload.file.name].join()
      ctx.setTimeout(() => sent.has(key) || dispatchAsMessage(bot, upload), WAIT_FOR_MESSAGE_MS)
    }
    socket?.addEventListener('message', listener)
    listening.set(bot.sid, () => socket?.removeEventListener('message', listener))
  }

  ctx.bots.forEach(listen)
  ctx.on('bot-status-updated', listen)
  ctx.on('dispose', () => listening.forEach((stop) => stop()))
  ctx.on('message', ({ event: { platform, selfId, channel, user, message } }) => {
    if (platform !== 'onebot') return
    for (const { attrs } of h.select(message?.elements ?? [], 'file')) {
      sent.set([selfId, channel?.id, user?.id, attrs.name ?? attrs.file].join(), true)
    }
  })
}
