import type { AgentMessage } from '@agentdir/host-api'
import { oneLine, shorten } from '@agentdir/kit'
import { h, type Session } from 'koishi'
import type { Channels } from './channel/channels'
import { ADMIN, targetOfSession } from './chat/inputs'
import { isReceived } from './chat/view'
import { emit, type Host } from './host'
import { ModelError } from './models/failure'
import { messagesIn } from './runtime'
import { type Scope, scopeOf } from './scope'
import type { History } from './storage/history'
import { textOf } from './turn/delivery'

/** Not `history`: in a direct chat, any message that began with that word would run it. */
const NAME = 'chat-history'
const OPERATOR_AUTHORITY = 4
const SHOWN_MESSAGES = 10
const MAX_LINE_LENGTH = 80
const MAX_SUMMARY_LENGTH = 600

type Say = (key: string, params?: object) => string

/** Only what the chat has seen anyway: no reasoning, tool result or event. */
function lineOf(message: AgentMessage, say: Say): string[] {
  if (isReceived(message)) {
    const { user, elements } = message.data
    const words = h.select(elements, 'text').map(({ attrs }) => attrs.content)
    const text = shorten(oneLine(words.join('')), MAX_LINE_LENGTH) || '…'
    return [say('member', { name: user.name ?? user.id, text })]
  }
  const text = shorten(oneLine(textOf([message])), MAX_LINE_LENGTH)
  return text ? [say('bot', { text })] : []
}

function show(history: History | undefined, say: Say): string {
  const lines = messagesIn(history?.unsummarized() ?? []).flatMap((it) => lineOf(it, say))
  const summary = shorten(oneLine(history?.checkpoint.summary ?? ''), MAX_SUMMARY_LENGTH)
  const shown = lines.slice(-SHOWN_MESSAGES)
  const heading = say('latest', { shown: shown.length, total: lines.length })
  const parts = [summary && say('summary', { summary }), shown.length > 0 && heading, ...shown]
  return parts.filter(Boolean).join('\n') || say('empty')
}

async function mayManage(session: Session<'authority'>): Promise<boolean> {
  if (session.isDirect || (session.user?.authority ?? 0) >= OPERATOR_AUTHORITY) return true
  return session.app.permissions.test(ADMIN, session)
}

/** The commands that show, compact and clear the history of the channel in which they are used. */
export function addHistoryCommands(host: Host, channels: Channels): void {
  const { ctx, logger } = host

  function define(name: string, run: (scope: Scope, say: Say) => Promise<string>): void {
    async function act(session: Session<'authority'>): Promise<string> {
      const say: Say = (key, params) => session.text(`agentdir-host.history.${key}`, params)
      if (!(await mayManage(session))) return say('refused')
      try {
        return await run(scopeOf(targetOfSession(session)), say)
      } catch (error) {
        const detail = error instanceof ModelError ? error.message : error
        logger.warn('%s failed in %s:', name, session.cid, detail)
        return say('failed')
      }
    }
    ctx
      .command(name)
      .userFields(['authority'])
      .action(({ session }) => session && act(session))
  }

  // Discord cannot run a command that has subcommands.
  for (const name of [NAME, `${NAME}.show`]) {
    define(name, async (scope, say) => show(await channels.history(scope), say))
  }
  define(`${NAME}.compact`, async (scope, say) => say(await channels.compact(scope)))
  define(`${NAME}.clear`, async (scope, say) => {
    await channels.erase(scope)
    emit(host, 'yesimbot/cleared', scope)
    return say('cleared')
  })
}
