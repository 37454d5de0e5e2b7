import { halfWidth, shorten } from '@agentdir/kit'
import { type Context, type Element, h, type Session } from 'koishi'
import { isAll } from '../../kernel/chat/typing'
import {
  type ChannelCommandParts,
  forMembers,
  inAgentsChannel,
  joinLines,
  sameAs,
  sessionOf,
} from '../../kernel/commands/reply'
import type { Kernel } from '../../kernel/kernel'
import { type Channel, channelKey, channelOf } from '../../kernel/koishi/channel'
import { formatTime } from '../../kernel/util/time'
import { eraseKept, type Kept, keptAbout, type KeptParts } from './kept'
import { distinct, type Notes, withDate } from './notes'
import { MAX_NOTE_CHARS } from './store'

/** A message fits Discord's limit, and a page does not flood a group. */
const MAX_MESSAGE_CHARS = 1800
const MESSAGES_PER_PAGE = 3

type Parts = ChannelCommandParts & KeptParts & Pick<Kernel, 'agents'> & { notes: Notes }

/** `agentdir.memory` and those under it. They pass no gate: a folder cannot keep members from their notes. */
export function registerMemoryCommands(ctx: Context, parts: Parts): void {
  const { notes } = parts
  ctx
    .command('agentdir.memory', forMembers())
    .option('channel', '-c')
    .option('page', '-p <page:posint>')
    .action((argv) =>
      inAgentsChannel(parts, argv, async ({ session, turn, caller }) => {
        const all = distinct(await notes.about(turn, argv.options?.channel ? undefined : caller))
        if (all.length === 0) return session.i18n('.none')
        const lines = all.map((note, at) => `${at + 1}. ${withDate(note, turn.agent.timezone)}`)
        return pageOf(session, lines, argv.options?.page)
      }),
    )

  ctx
    .command('agentdir.memory.list', forMembers())
    .option('channel', '-c')
    .option('page', '-p <page:posint>')
    .action(sameAs('agentdir.memory'))

  ctx
    .command('agentdir.memory.forget [which:string]', forMembers())
    .option('channel', '-c')
    .action((argv, which = '') =>
      inAgentsChannel(parts, argv, async ({ session, turn, caller }) => {
        const ofChannel = argv.options?.channel
        if (ofChannel && !caller.isAdmin && !session.isDirect) return session.i18n('.admins-only')
        const all = await notes.about(turn, ofChannel ? undefined : caller)
        const chosen = distinct(all)[Number(halfWidth(which)) - 1]
        if (!chosen && !isAll(which)) return session.i18n('.which')
        const gone = all.filter(({ text }) => !chosen || text === chosen.text)
        await notes.erase(gone)
        return session.i18n('.erased', { count: distinct(gone).length })
      }),
    )

  // This needs no agent here, since a member's direct chat may have none.
  ctx
    .command('agentdir.memory.all', forMembers())
    .option('erase', '-e')
    .option('page', '-p <page:posint>')
    .action(async (argv) => {
      const session = sessionOf(argv)
      const here = channelOf(session)
      const { id } = parts.members.callerOf(session)
      // An empty id stands for the channel.
      if (!id) return []
      const kept = await keptAbout(parts, here, id)
      const counts = {
        notes: kept.notes.length,
        reminders: kept.reminders.length,
        state: kept.state.length,
      }
      if (argv.options?.erase) {
        await eraseKept(parts, kept)
        return joinLines([session.i18n('.erased', counts), session.i18n('.besides')])
      }
      const advice = [here.direct ? [] : '.in-private', '.to-erase', '.besides'].flat()
      const summary = [session.i18n('.kept', counts), ...advice.map((key) => session.i18n(key))]
      const lines = [...summary.map(plain), ...(await linesOf(parts, session, kept))]
      return pageOf(session, lines, argv.options?.page)
    })
}

/** In a direct chat all of it; in a group only what came from that group. */
async function linesOf({ agents, state }: Parts, session: Session, kept: Kept): Promise<string[]> {
  const here = channelOf(session)
  const isShown = ({ channel }: { channel: Channel }): boolean =>
    here.direct || channelKey(channel) === channelKey(here)
  const line = (kind: string, params: object): string => plain(session.i18n(`.${kind}`, params))

  const notes = kept.notes.filter(isShown).map((note) => {
    const agent = agents.ids.nameOf(note.agent)
    const text = withDate(note, agents.get(agent)?.snapshot?.timezone ?? 'UTC')
    return line('note', { agent, channel: note.channel.channelId, text })
  })
  const reminders = kept.reminders.filter(isShown).map(({ agent, channel, text, ...when }) => {
    const time = formatTime(when.timezone, when.dueAt)
    return line('reminder', { agent, channel: channel.channelId, text, time })
  })
  // Scripts keep secrets of games here, and never showed them to a group.
  const values = (here.direct ? kept.state : []).map(async ({ key, ...space }) => {
    const json = JSON.stringify((await state.get(space, key)).value ?? null)
    const value = shorten(json, MAX_NOTE_CHARS)
    return line('state', { agent: agents.ids.nameOf(space.agent), key, value })
  })
  return [...notes, ...reminders, ...(await Promise.all(values))]
}

/** Past the last page comes the last again. */
function pageOf(session: Session, lines: string[], wanted = 1): Element[] {
  const messages: string[] = []
  for (const line of lines) {
    const joined = `${messages.at(-1)}\n${line}`
    if (messages.length === 0 || joined.length > MAX_MESSAGE_CHARS) messages.push(line)
    else messages[messages.length - 1] = joined
  }
  if (messages.length === 1) return messages.map((text) => h.text(text))

  const pages = Math.ceil(messages.length / MESSAGES_PER_PAGE)
  const page = Math.min(wanted, pages)
  const texts = messages.slice((page - 1) * MESSAGES_PER_PAGE, page * MESSAGES_PER_PAGE)
  const params = { page, pages, next: page + 1 }
  const footer = page < pages ? `\n${plain(session.i18n('agentdir.memory.page', params))}` : ''
  return texts.map((text, at) => h('message', h.text(at < texts.length - 1 ? text : text + footer)))
}

function plain(elements: Element[]): string {
  return elements.map(({ attrs }) => String(attrs.content ?? '')).join('')
}
