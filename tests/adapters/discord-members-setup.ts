import { startDiscord } from './discord'

export const TYPED = 'is if (a<b && c>d) right? see <https://example.com/a>'

export type Discord = Awaited<ReturnType<typeof startDiscord>>

export const replyTo = (quoted) => ({
  type: 19,
  message_reference: { type: 0, channel_id: '555', message_id: quoted.id },
  referenced_message: quoted,
})
