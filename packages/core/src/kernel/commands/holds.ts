import { parseDuration } from '@agentdir/directory'
import { type Context, type Element, type Session, Time } from 'koishi'
import type { Kernel } from '../kernel'
import { channelOf } from '../koishi/channel'
import { formatTime } from '../util/time'
import { forChatAdmins, type Line, sessionOf } from './reply'

const MAX_MUTE_MS = 365 * Time.day

/** `agentdir.stop`, `.mute`, `.pause` and `.resume`. Each is about this channel alone. */
export function registerHoldCommands(ctx: Context, kernel: Kernel): void {
  const { holds, turns } = kernel
  const state = (session: Session): Element[] =>
    holdLine(session, kernel) ?? session.i18n('agentdir.hold.none')

  ctx.command('agentdir.stop', forChatAdmins()).action((argv) => {
    const session = sessionOf(argv)
    return session.i18n(turns.stopIn(channelOf(session), 'stopped') > 0 ? '.done' : '.idle')
  })

  ctx
    .command('agentdir.mute <duration:text>', forChatAdmins())
    .action(async (argv, duration = '') => {
      const session = sessionOf(argv)
      const ms = parseDuration(duration)
      if (ms === undefined || ms > MAX_MUTE_MS) return session.i18n('.bad-duration')
      await holds.mute(channelOf(session), ms)
      if (ms > 0) turns.stopIn(channelOf(session), 'muted')
      return state(session)
    })

  ctx.command('agentdir.pause', forChatAdmins()).action(async (argv) => {
    const session = sessionOf(argv)
    await holds.pause(channelOf(session))
    turns.stopIn(channelOf(session), 'paused')
    return state(session)
  })

  ctx.command('agentdir.resume', forChatAdmins()).action(async (argv) => {
    const session = sessionOf(argv)
    await holds.lift(channelOf(session))
    return state(session)
  })
}

/** Nothing when the agent may speak. */
export function holdLine(session: Session, kernel: Kernel): Line | undefined {
  const channel = kernel.threads.withParent(channelOf(session))
  const hold = kernel.holds.on(channel)
  if (hold?.kind !== 'muted') return hold && session.i18n('agentdir.hold.paused')
  const until = formatTime(kernel.bindings.agentFor(channel)?.timezone ?? 'UTC', hold.until)
  return session.i18n('agentdir.hold.muted', { until })
}
