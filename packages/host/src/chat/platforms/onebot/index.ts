import type { Bot, h } from 'koishi'
import { z } from 'zod'
import { layOut } from '../../../formatting/layout'
import { type Platform, sendAsIs } from '../platform'
import { describe, nameFaces, readBundle } from './segments'
import { hearUploads } from './uploads'

const Link = z.object({ url: z.string() })

/** QQ records in SILK or AMR, which no service takes, so the OneBot program converts it. */
async function linkToMp3(bot: Bot, { file, src }: h['attrs']): Promise<string> {
  const record: Partial<Record<'base64' | 'url' | 'file', string>> = await bot.internal.getRecord(
    file,
    'mp3',
  )
  if (record.base64) return `base64://${record.base64}`
  return [record.file, record.url].find((it) => /^https?:/.test(it ?? '')) ?? src
}

export const onebot: Platform = {
  mend: nameFaces,
  install: hearUploads,
  describe,
  async unpack({ attrs }, { bot }) {
    // NapCat gives an inner bundle with the outer one, and refuses to be asked for it.
    if (Array.isArray(attrs.content)) return readBundle(attrs.content)
    // The standard calls it `id`, and go-cqhttp `message_id`.
    const id = String(attrs.id)
    const answer = await bot.internal._get('get_forward_msg', { id, message_id: id })
    return readBundle(answer?.messages ?? answer?.message)
  },
  async linkOf({ type, attrs }, { bot, scope }) {
    if (type === 'audio' && attrs.file) return linkToMp3(bot, attrs)
    // In place of a link, the adapter gives NapCat's file name or LLOneBot's local path.
    if (type !== 'file' || !attrs.fileId || /^https?:\/\//.test(attrs.src)) return attrs.src
    const file = { file_id: attrs.fileId, busid: attrs.busid }
    const answer: unknown = await (scope.type === 'direct'
      ? bot.internal._get('get_private_file_url', file)
      : bot.internal._get('get_group_file_url', { ...file, group_id: scope.channelId }))
    return Link.parse(answer).url
  },
  layOut: (content, kind, { config }) =>
    layOut(content, {
      limit: config.maxLength.onebot,
      stripsMarkdown: kind === 'markdown',
    }),
  async send(...args) {
    const ids = await sendAsIs(...args)
    // The adapter makes a string of whatever it got for an id. A file that it uploaded has none.
    return ids.filter((id) => !/^(undefined|null)$/.test(id)).map((id) => id || 'upload')
  },
  // An extension of NapCat's, for direct chats only.
  async showTyping({ bot, scope }) {
    if (scope.type !== 'direct') return
    const userId = scope.channelId.replace('private:', '')
    await bot.internal?._get?.('set_input_status', { user_id: userId, event_type: 1 })
  },
}
