import type { Session } from 'koishi'
import { textsOf } from '../support/model'
import { startDiscord } from './discord'

export const TYPED = 'is if (a<b && c>d) right? see <https://example.com/a>'

export type Discord = Awaited<ReturnType<typeof startDiscord>>

export const replyTo = (quoted) => ({
  type: 19,
  message_reference: { type: 0, channel_id: '555', message_id: quoted.id },
  referenced_message: quoted,
})

/** What a member does, on a Discord that is started later. */
export function memberOf(current: () => Discord) {
  return {
    /** What the model reads of the message that it answers. */
    async read(content: string, more = {}) {
      const { model, say } = current()
      model.reset()
      model.script('Seen.')
      await say(content, more)
      return textsOf(model.requests[0], 'user').join('\n').split('[message id=').at(-1)
    },
    hear: (content: string, more = {}) => current().say(content, more) as Promise<Session>,
    edited(message: object) {
      const { app, dispatch } = current()
      const edit = new Promise<Session>((resolve) => app.once('message-updated', resolve))
      dispatch('MESSAGE_UPDATE', { ...message, edited_timestamp: new Date().toISOString() })
      return edit
    },
  }
}
