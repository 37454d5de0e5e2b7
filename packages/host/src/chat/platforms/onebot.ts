import { layOut } from '../../formatting/layout'
import { toPlainText } from '../../formatting/plain-text'
import { type Platform, sendAsIs } from './platform'

export const onebot: Platform = {
  layOut: (content, kind, { config }) =>
    layOut(content, {
      limit: config.maxLength.onebot,
      format: kind === 'markdown' ? toPlainText : undefined,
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
