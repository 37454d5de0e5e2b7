import { nextRun, runsBetween } from '@agentdir/directory'
import { type Context, type Element, h, Time } from 'koishi'
import { type Obstacle, obstacleIn } from '../../kernel/koishi/bots'
import { plainMember } from '../../kernel/koishi/members'
import type { Engine } from '../../kernel/kernel'
import { GRACE_MS } from '../schedules/plan'
import type { Turn } from '../../kernel/turn/turn'
import type { Ending } from '../../kernel/turn/turns'
import { formatTime } from '../../kernel/util/time'
import type { Reminder } from './store'

const TICK_MS = Time.second
/** How long a reminder waits for its bot, its agent, or the end of a mute. */
const PATIENCE_MS = Time.week
const RETRY_MS = Time.minute
const MAX_RETRIES = 3
/** The name under which a channel's reminders take their slots. */
export const REMINDER_JOB = '(reminders)'

/** Watches the clock, and fires each reminder once for each of its times. */
export function serveReminders(ctx: Context, engine: Engine): void {
  const { reminders, now } = engine.services
  const underWay = new Set<number>()

  const report = (error: unknown): void => engine.report('cannot keep the reminders', error)

  async function look(): Promise<void> {
    if (!engine.agents.snapshots().some((agent) => agent.reminders)) return
    for (const reminder of await reminders.dueBy(now())) {
      if (underWay.has(reminder.id)) continue
      underWay.add(reminder.id)
      void settleReminder(ctx, engine, reminder)
        .catch(report)
        .finally(() => underWay.delete(reminder.id))
    }
  }

  ctx.setInterval(() => void look().catch(report), TICK_MS)
}

/** Fires a reminder that is due, if it can be, and moves it on to its next time. */
export async function settleReminder(
  ctx: Context,
  engine: Engine,
  reminder: Reminder,
): Promise<void> {
  const { scheduler, services } = engine
  const { id, agent, channel, dueAt, cron } = reminder
  const now = services.now()
  const job = { agent, name: REMINDER_JOB, channel }
  const item = String(id)

  if (!obstacleTo(engine, reminder)) {
    // Of the times that passed during an absence, the latest stands for all.
    const slot = cron ? ([...runsBetween(reminder, dueAt, now + 1)].at(-1) ?? dueAt) : dueAt
    await scheduler.runOnce(job, { slot, item }, () => fire(ctx, engine, reminder, slot))
  } else if (now - dueAt > PATIENCE_MS) {
    await scheduler.slots.claim(job, dueAt, { item, end: { outcome: 'missed' } })
    services.log.warn('reminder-missed', { agent, channel: channel.channelId, id })
  } else return
  if (engine.stopped) return
  await services.reminders.advance(reminder, cron ? nextRun(reminder, now) : undefined)
}

/** Fires a reminder one extra time. Its own time stays, so a failed send is not tried again. */
export async function fireNow(engine: Engine, reminder: Reminder): Promise<void> {
  const { ctx, now } = engine.services
  const { id, agent, channel } = reminder
  const claim = { slot: now(), item: String(id), manual: true }
  await engine.scheduler.runOnce({ agent, name: REMINDER_JOB, channel }, claim, () =>
    fire(ctx, engine, { ...reminder, failures: MAX_RETRIES }, claim.slot),
  )
}

export function obstacleTo(
  engine: Engine,
  { agent, channel }: Pick<Reminder, 'agent' | 'channel'>,
): Obstacle | 'unserved' | undefined {
  const serving = engine.agentFor(channel)
  return serving?.name === agent && serving.reminders ? obstacleIn(engine, channel) : 'unserved'
}

/** The member is reminded first, so that a task whose model fails or stays silent loses nothing. */
async function fire(
  ctx: Context,
  engine: Engine,
  reminder: Reminder,
  slot: number,
): Promise<Ending> {
  const { services, scheduler, host } = engine
  const { channel, memberId, memberName, text } = reminder
  const caller = await plainMember(ctx, channel.platform, { id: memberId, name: memberName })
  const turn = engine.newTurn(channel, { origin: 'reminder', caller })
  if (!turn || caller.authority === 0) return { outcome: 'declined', delivery: 'silent' }

  const posted = await engine.turns.begin(turn).post(wordsOf(turn, reminder, slot))
  const ending = { outcome: 'done', ...posted } as const
  engine.turns.finish(turn, ending)
  if (posted.delivery === 'failed') {
    if (reminder.failures < MAX_RETRIES) {
      await services.reminders.retryAt(reminder, services.now() + RETRY_MS)
    }
    return ending
  }
  if (!reminder.isTask) return ending

  const prompt = `They asked for: ${JSON.stringify(text)}`
  return scheduler.inTurn(() =>
    host.perform(channel, { origin: 'reminder', name: memberName, caller, prompt }),
  )
}

function wordsOf(turn: Turn, { memberId, text, timezone }: Reminder, slot: number): Element[] {
  const isLate = turn.startedAt - slot > GRACE_MS
  const time = formatTime(timezone, slot)
  const mention = turn.channel.direct ? [] : [h.at(memberId), h.text(' ')]
  return [...mention, ...turn.i18n(isLate ? 'reminder.late' : 'reminder.due', { text, time })]
}
