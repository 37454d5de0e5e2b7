import { layOut } from '../../formatting/layout'
import { toPlainText } from '../../formatting/plain-text'
import { type Platform, sendAsIs } from './platform'

/** The console's sandbox renders no Markdown. */
export const sandbox: Platform = {
  layOut: (content, kind) =>
    kind === 'markdown' ? layOut(content, { limit: Infinity, format: toPlainText }) : [content],
  send: sendAsIs,
}
