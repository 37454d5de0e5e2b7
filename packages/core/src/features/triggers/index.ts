import { matchesTool, type Trigger } from '@agentdir/directory'
import { head } from '@agentdir/kit'
import { type Context, h, type Session, type Universal } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { typedText } from '../../kernel/chat/recalls'
import type { Kernel } from '../../kernel/kernel'
import { isFromBot, isOnline, isSwitchedOff } from '../../kernel/koishi/bots'
import { appliesIn, type Channel, placeOf } from '../../kernel/koishi/channel'
import type { Interception } from '../../kernel/turn/turns'
import type { Triggered } from '../../kernel/will/policy'
import { matcherOf, MAX_TEXT_CHARS } from './match'
import { Pace } from './pace'
import { type RunParts, runTrigger } from './run'

type Parts = RunParts & Pick<Kernel, 'now' | 'clock' | 'bindings' | 'holds' | 'threads' | 'turns'>

/** Acts on words inside members' messages, before the reply policy is asked about them. */
export function apply(ctx: Context, kernel: Parts): void {
  const { bindings, holds, threads, turns, runs, log, clock } = kernel
  const pace = new Pace(kernel.now)
  /** By event, since each listener gets a proxy of its own of a session. */
  const outcomes = new WeakMap<Universal.Event, Triggered>()
  const hasTriggers = ({ triggers }: Snapshot): boolean => triggers.length > 0

  /** The channel that triggers act in, unless they are to pass this message over. */
  function channelFor(session: Session, where: Channel, agent: Snapshot): Channel | undefined {
    if (!hasTriggers(agent) || isFromBot(session)) return undefined
    const channel = threads.withParent(where)
    const isSilenced =
      holds.on(channel) || isSwitchedOff((session as Session<never, 'flag'>).channel)
    return isSilenced || isForTwin(session, channel, agent) ? undefined : channel
  }

  /** Spam must not get by as "help <spam>". What catches it runs beside the command, and says nothing. */
  function commanded(session: Session, where: Channel, agent: Snapshot): void {
    const triggers = agent.triggers.filter((trigger) => mayModerate(agent, trigger))
    const channel = triggers.length > 0 && channelFor(session, where, agent)
    if (!channel) return
    const firing = fire(session, channel, agent, { triggers, isQuiet: true })
    clock.follow(
      'triggers',
      firing.then(async (started) => void (await Promise.all(started))),
    )
  }

  function intercept(session: Session, where: Channel, agent: Snapshot): Interception | undefined {
    const channel = channelFor(session, where, agent)
    if (!channel) return undefined

    return async (passOn) => {
      let noteStored!: () => void
      const stored = new Promise<void>((resolve) => (noteStored = resolve))
      const started = await fire(session, channel, agent, { stored })
      const reply = await passOn().finally(noteStored)
      await Promise.all(started)
      return reply
    }
  }

  /** Koishi gives a message to the channel's own bot, and also to each bot that it mentions. */
  function isForTwin({ elements = [] }: Session, channel: Channel, agent: Snapshot): boolean {
    const mentioned = h.select(elements, 'at').map(({ attrs }) => String(attrs.id))
    const selfId = mentioned.find((selfId) => isOnline(ctx, { ...channel, selfId }))
    if (!selfId || selfId === channel.selfId) return false
    return bindings.agentFor({ ...channel, selfId })?.name === agent.name
  }

  /** Tries the triggers in order, until one answers. Gives the ends of the runs that it has started. */
  async function fire(
    session: Session,
    channel: Channel,
    agent: Snapshot,
    { triggers = agent.triggers, stored = Promise.resolve(), isQuiet = false },
  ): Promise<Promise<unknown>[]> {
    const elements = session.elements?.filter(({ type }) => type !== 'quote') ?? []
    const text = head(typedText(elements).trim(), MAX_TEXT_CHARS)
    const matchOf = matcherOf(text)
    const sender = { place: placeOf(agent.id, channel), id: session.userId ?? '' }
    const started: Promise<unknown>[] = []

    for (const trigger of triggers) {
      const { name, script } = trigger
      if (!appliesIn(trigger, channel)) continue
      const match = await matchOf(trigger)
      if (!match) continue
      const note = (outcome: Triggered['outcome']): void =>
        void outcomes.set(session.event, { name, outcome })
      const mayAnswer = (): boolean => {
        if (isQuiet) return false
        if (pace.mayAnswer(sender)) return true
        log.warn('trigger-loop', { agent: agent.name, name, member: sender.id })
        return false
      }

      if (!pace.take(trigger, sender)) note('cooldown')
      // A script still runs, or a flood of spam would switch off what catches it.
      else if (script === undefined && !mayAnswer()) note('loop')
      else {
        const message = { agent: agent.name, channel, session, text, stored, mayAnswer }
        const { isAnswer, ended } = runTrigger(kernel, { ...message, ...match, trigger })
        started.push(ended)
        if (!(await isAnswer)) continue
        note('answered')
        break
      }
    }
    return started
  }

  runs.users.add(ctx, hasTriggers)
  turns.hooks.add(ctx, { intercept, commanded, triggeredBy: ({ event }) => outcomes.get(event) })
}

function mayModerate({ scripts, moderation }: Snapshot, { script }: Trigger): boolean {
  const allowed = scripts.find(({ name }) => name === script)?.allowedTools ?? []
  const actions = moderation?.unattended?.actions ?? []
  return actions.some((action) => allowed.some((tool) => matchesTool(tool, `group.${action}`)))
}
