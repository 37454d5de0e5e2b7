import { oneLine, shorten } from '@agentdir/kit'
import type { Argv, Context, Element } from 'koishi'
import {
  type ChannelCommandParts,
  forMembers,
  inAgentsChannel,
  joinLines,
  sameAs,
} from '../../kernel/commands/reply'
import { isFromBot } from '../../kernel/koishi/bots'
import type { Collaboration } from './collaboration'
import type { MemberRequest } from './requests'

const EXCERPT_CHARS = 60

type Asked = Parameters<Parameters<typeof inAgentsChannel>[2]>[0] & {
  open: MemberRequest[]
  /** The caller's own; for an admin, all. */
  theirs: MemberRequest[]
}

/** `agentdir.requests`, `.withdraw` and `agentdir.finish`, which need neither model nor budget. */
export function registerCollaborationCommands(
  ctx: Context,
  parts: ChannelCommandParts,
  collaboration: Collaboration,
): void {
  function withRequests(argv: Argv, answer: (asked: Asked) => Promise<Element[]> | Element[]) {
    return inAgentsChannel(parts, argv, async (asked) => {
      const { session, turn, caller } = asked
      if (!turn.agent.collaboration) return session.i18n('agentdir.collaboration.off')
      const open = await collaboration.requests.open(turn)
      const theirs = open.filter(({ memberId }) => caller.isAdmin || memberId === caller.id)
      return answer({ ...asked, open, theirs })
    })
  }

  ctx.command('agentdir.requests', forMembers()).action((argv) =>
    withRequests(argv, ({ session, theirs }) => {
      const lines = theirs.map((request) =>
        session.i18n(request.images.length > 0 ? '.line-with-images' : '.line', {
          ...request,
          text: shorten(oneLine(request.text), EXCERPT_CHARS),
          count: request.images.length,
        }),
      )
      return lines.length > 0 ? joinLines(lines) : session.i18n('.none')
    }),
  )

  ctx.command('agentdir.requests.list', forMembers()).action(sameAs('agentdir.requests'))

  ctx.command('agentdir.requests.withdraw [id:string]', forMembers()).action((argv, word = '') =>
    withRequests(argv, async ({ session, turn, open, theirs }) => {
      const id = Number(word.normalize('NFKC').replace('#', ''))
      const request = open.find((other) => other.id === id)
      if (!request) return session.i18n('.unknown')
      if (!theirs.includes(request)) return session.i18n('.not-yours')
      await collaboration.withdraw(turn, [id])
      return session.i18n('.withdrawn', { id })
    }),
  )

  ctx.command('agentdir.finish', forMembers()).action((argv) =>
    withRequests(argv, async ({ session, turn, theirs }) => {
      if (isFromBot(session)) return []
      const ids = theirs.map(({ id }) => id)
      const count = await collaboration.finish(turn, ids)
      if (count === 0) return session.i18n('.done')
      return session.i18n(ids.length > 0 ? '.done-with-rest' : '.not-yours', { count })
    }),
  )
}
