import type { Context, Element, Next, Session, Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import type { Snapshot } from '../agents/snapshot'
import type { Kernel } from '../kernel'
import { type Channel, channelKey, channelOf, storageKey } from '../koishi/channel'
import { cutOff, incomingOf } from '../koishi/incoming'
import { Newcomers } from '../koishi/newcomers'
import { answerConfirmation } from './answers'
import { rereadCommand, withoutSuggestion } from './koishi-commands'
import { scriptCommandIn, takeCommand } from './script-commands'
import { callIn, typedIn } from './typing'

/** Platforms deliver a message again after a reconnect, so this need only cover a few minutes. */
const REMEMBERED_MESSAGES = 10_000

/**
 * What core does with a message before any host sees it: it gathers what it must know, and takes
 * out what is not for the model. Koishi's cost is by the listener, so a message meets only two.
 */
export function takeMessages(ctx: Context, kernel: Kernel, started: Promise<unknown>): void {
  const { known, threads, members, bindings, holds, turns, floor } = kernel
  const incoming = incomingOf(ctx)
  const newcomers = new Newcomers()
  const seen = new LRUCache<string, true>({ max: REMEMBERED_MESSAGES })
  /** For each message, its agent, and what runs the middleware that it has not yet met. */
  const onward = new WeakMap<Universal.Event, { next: Next; agent?: Snapshot }>()

  function isRepeat(channel: Channel, { message, user }: Universal.Event): boolean {
    if (!message?.id) return false
    const content = message.elements?.join('') ?? ''
    const sender = [channelKey(channel), channel.selfId, user?.id ?? '']
    const key = storageKey(...sender, String(message.id), content)
    if (seen.has(key)) return true
    seen.set(key, true)
    return false
  }

  ctx.middleware(async (session, next) => {
    incoming.noteArrived(session)
    // YesImBot sets a channel up once. A message that beat us there would keep us out for good.
    await started
    const { event, bot } = session
    const channel = channelOf({ event })
    known.note(channel, event)
    await threads.lookUp(bot, channel)
    const agent = bindings.agentFor(channel)
    if (agent) {
      if (isRepeat(channel, event)) return undefined
      await members.lookUp(session)
      await newcomers.arrive(session)
    }
    onward.set(event, { next, agent })
    const reply = await incoming
      .during(channel, session, () => next(withoutSuggestion(session)))
      .finally(() => newcomers.pass(session))
    if (reply || !agent || !incoming.wasDropped(session)) return reply
    const isOwedNotice = awaitsAnswer(kernel, session, agent) && !holds.on(channel)
    return isOwedNotice ? cutOff(session) : undefined
  }, true)

  // A response takes the place of all later middleware, so the model is not called.
  ctx.on('attach', (session) => {
    incoming.noteAdmitted(session)
    newcomers.pass(session)
    const channel = channelOf(session)
    const reply = answerConfirmation(kernel, session, channel)
    const response = reply ? async () => reply : readCommand(kernel, session, channel)
    if (response) session.response = response
    const { next, agent } = onward.get(session.event) ?? {}
    if (!next || !agent) return
    if (session.response || session.argv?.command) turns.noteCommand(session, channel, agent)
    else leadToHost(session, channel, agent, next)
  })

  /** Only here is it known that a message is no command and no confirmation, which must not wait. */
  function leadToHost(session: Session, channel: Channel, agent: Snapshot, next: Next): void {
    const interception = turns.intercept(session, channel, agent)
    const inLine: Next = () => floor.ticketFor(session, channel)?.(next) ?? next()
    const lead = interception ? () => interception(inLine) : floor.ticketFor(session, channel)
    if (!lead) return
    session.response = async () => {
      session.response = undefined
      return (await lead(next)) ?? ''
    }
  }

  // A slash command meets no middleware, and in a thread its agent is that of the parent channel.
  ctx.before('command/execute', async ({ session }) => {
    if (session?.type !== 'interaction/command') return
    await threads.lookUp(session.bot, channelOf(session))
  })

  // Another plugin may reply by itself, and return nothing from its middleware.
  ctx.on('before-send', (_, { session }) => incoming.noteTaken(session as Session | undefined))
}

/** Settles whose command a message is, if it is one. Gives the work if it is a script's. */
function readCommand(
  kernel: Kernel,
  session: Session,
  channel: Channel,
): (() => Promise<Element[]>) | undefined {
  const typed = typedIn(session)
  if (!typed) return undefined
  const agent = kernel.bindings.agentFor(channel)
  rereadCommand(session, typed, agent)
  const command = agent && scriptCommandIn(typed, agent)
  // A folder from a stranger must not be able to take over the operator's commands.
  if (!command || session.response || callIn(session, typed.text)) return undefined
  return takeCommand(kernel, session, channel, command)
}

/** Whether a message that nothing has dealt with was plainly meant for the agent. */
function awaitsAnswer({ lifetime, host }: Kernel, session: Session, agent: Snapshot): boolean {
  const { response, argv, isDirect, stripped } = session
  if (response || argv?.command) return false
  if (isDirect || stripped.appel) return !(lifetime.aborted && host.answersWithoutCore())
  const typed = typedIn(session)
  return Boolean(typed && scriptCommandIn(typed, agent))
}
