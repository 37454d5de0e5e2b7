import { head, messageOf } from '@agentdir/kit'
import type { Context } from 'koishi'
import { MAX_MENTIONS } from '../../kernel/gate/script'
import type { Kernel } from '../../kernel/kernel'
import { botOf } from '../../kernel/koishi/bots'
import { type Channel, MAX_NAME_CHARS } from '../../kernel/koishi/channel'
import type { Log } from '../../kernel/koishi/log'
import { plainMember } from '../../kernel/koishi/members'
import type { Ending } from '../../kernel/turn/host'
import type { Member, Notice, Occurrence } from './notices'

const WHAT_HAPPENED: Record<Notice['name'], string> = {
  'member-joined': 'Who joined',
  'member-left': 'Who left',
  poke: 'Who poked you',
}

/** Runs an event's prompt or script once, for all the members of a burst. */
export async function runEvent(
  ctx: Context,
  { log, runs }: Pick<Kernel, 'log' | 'runs'>,
  { event, channel }: Occurrence,
  everyone: Member[],
): Promise<Ending> {
  const { name } = event
  const members = await Promise.all(
    everyone.slice(0, MAX_MENTIONS).map((member) => lookUpName(ctx, log, channel, member)),
  )
  const facts = { members, count: everyone.length }
  // A poke is a member's doing, so it counts against their budget.
  const poker = name === 'poke' ? members[0] : undefined
  const caller = poker && (await plainMember(ctx, channel.platform, poker))
  if (caller?.authority === 0) return { outcome: 'done', delivery: 'silent' }

  const data = event.script ? { event: name, ...facts } : facts
  const cause = { origin: 'event', name, caller, memberIds: members.map(({ id }) => id) } as const
  return runs.act(channel, cause, event, { about: WHAT_HAPPENED[name], data })
}

/** OneBot's notices have only an id. */
export async function lookUpName(
  ctx: Context,
  log: Log,
  channel: Channel,
  { id, name }: Member,
): Promise<Required<Member>> {
  try {
    name ||= (await botOf(ctx, channel)?.getUser?.(id))?.name
  } catch (error) {
    log.warn('no-name', { id, reason: messageOf(error) })
  }
  return { id, name: head(name || id, MAX_NAME_CHARS) }
}
