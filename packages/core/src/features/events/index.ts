import { type Context, type Session, Time } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Kernel } from '../../kernel/kernel'
import { botOf } from '../../kernel/koishi/bots'
import { channelKey, storageKey } from '../../kernel/koishi/channel'
import { type Member, type Notice, noticeOf, type Occurrence, occurrencesOf } from './notices'
import { runEvent } from './run'

export { lookUpName } from './run'

/** A burst that never pauses still ends, after this many times `gather`. */
const LONGEST_BURST = 12

type Parts = Pick<Kernel, 'now' | 'log' | 'agents' | 'bindings' | 'holds' | 'runs' | 'clock'>

interface Burst {
  members: Map<string, Member>
  startedAt: number
  /** Stops the timer that would end the burst. */
  cancel?: () => void
}

/** Answers joins, leaves and pokes. Those that come close together make one run. */
export function apply(ctx: Context, kernel: Parts): void {
  const { now, agents, bindings, holds, runs, clock } = kernel
  const bursts = new Map<string, Burst>()
  const hasEvents = ({ events }: Snapshot): boolean => events.length > 0

  async function hear(session: Session, notice: Notice): Promise<void> {
    if (!agents.snapshots().some(hasEvents)) return
    if (botOf(ctx, { platform: session.platform, selfId: notice.member.id })) return
    for (const occurrence of await occurrencesOf(ctx, bindings, session, notice)) {
      gather(occurrence, notice.member)
    }
  }

  function gather(occurrence: Occurrence, member: Member): void {
    const { event, channel } = occurrence
    const key = storageKey(event.name, channelKey(channel))
    const burst: Burst = bursts.get(key) ?? { members: new Map(), startedAt: now() }
    bursts.set(key, burst)
    burst.members.set(member.id, member)
    if (burst.cancel && now() - burst.startedAt > LONGEST_BURST * event.gatherMs) return

    burst.cancel?.()
    burst.cancel = clock.after(ctx, 'events', event.gatherMs, () => {
      bursts.delete(key)
      return runs.queue(() => answer(occurrence, burst))
    })
  }

  /** The slot stops a second process, and a member who pokes or rejoins all the time. */
  async function answer(occurrence: Occurrence, { members, startedAt }: Burst): Promise<void> {
    const { agent, event, channel } = occurrence
    if (holds.on(channel) || bindings.agentFor(channel)?.name !== agent) return
    await runs.once(
      { agent, name: `(${event.name})`, channel },
      { slot: startedAt - (startedAt % Time.minute), item: [...members.keys()].sort().join() },
      () => runEvent(ctx, kernel, occurrence, [...members.values()]),
    )
  }

  runs.users.add(ctx, hasEvents)
  ctx.on('internal/session', (session) => {
    const notice = noticeOf(session)
    if (notice && ctx.filter(session)) clock.follow('events', hear(session, notice))
  })
}
