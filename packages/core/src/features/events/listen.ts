import { type Context, type Session, Time } from 'koishi'
import { botOf } from '../../kernel/koishi/bots'
import { channelKey, storageKey } from '../../kernel/koishi/channel'
import type { Engine } from '../../kernel/kernel'
import { type Member, type Notice, noticeOf } from './notices'
import { type Place, placesOf } from './places'
import { runEvent } from './run'

/** A burst that never pauses still ends, after this many times `gather`. */
const LONGEST_BURST = 12

interface Burst {
  members: Map<string, Member>
  startedAt: number
  /** Stops the timer that would end the burst. */
  cancel?: () => void
}

/** Answers joins, leaves and pokes. Those that come close together make one run. */
export function serveEvents(ctx: Context, engine: Engine): void {
  const { now } = engine.services
  const bursts = new Map<string, Burst>()

  const report = (error: unknown): void => engine.report('cannot answer an event', error)

  function gather(place: Place, member: Member): void {
    const { event, channel } = place
    const key = storageKey(event.name, channelKey(channel))
    const burst: Burst = bursts.get(key) ?? { members: new Map(), startedAt: now() }
    bursts.set(key, burst)
    burst.members.set(member.id, member)
    if (burst.cancel && now() - burst.startedAt > LONGEST_BURST * event.gatherMs) return

    burst.cancel?.()
    burst.cancel = ctx.setTimeout(() => {
      bursts.delete(key)
      answer(place, burst).catch(report)
    }, event.gatherMs)
  }

  /** The slot stops a second process, and a member who pokes or rejoins all the time. */
  async function answer(place: Place, { members, startedAt }: Burst): Promise<void> {
    const { agent, event, channel } = place
    if (engine.holds.on(channel) || engine.agentFor(channel)?.name !== agent) return
    await engine.scheduler.runOnce(
      { agent, name: `(${event.name})`, channel },
      { slot: startedAt - (startedAt % Time.minute), item: [...members.keys()].sort().join() },
      () => engine.scheduler.inTurn(() => runEvent(ctx, engine, place, [...members.values()])),
    )
  }

  async function hear(session: Session, notice: Notice): Promise<void> {
    if (!engine.agents.snapshots().some(({ events }) => events.length > 0)) return
    if (botOf(ctx, { platform: session.platform, selfId: notice.member.id })) return
    for (const place of await placesOf(ctx, engine, session, notice)) gather(place, notice.member)
  }

  ctx.on('internal/session', (session) => {
    const notice = noticeOf(session)
    if (notice && ctx.filter(session)) hear(session, notice).catch(report)
  })
}
