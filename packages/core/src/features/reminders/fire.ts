import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import { nextRun, runsBetween } from '@agentdir/directory'
import { type Context, type Element, h, Time } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Obstacle } from '../../kernel/bindings/holds'
import { GRACE_MS, type Timer } from '../../kernel/jobs/clock'
import type { Kernel } from '../../kernel/kernel'
import { plainMember } from '../../kernel/koishi/members'
import { accountOf, isAccountBusy } from '../../kernel/koishi/send-rate'
import type { Ending } from '../../kernel/turn/host'
import type { Turn } from '../../kernel/turn/turn'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { formatTime } from '../../kernel/util/time'
import type { Reminder, ReminderStore } from './store'

/** How long a reminder waits for its bot, its agent, or the end of a mute. */
const PATIENCE_MS = Time.week
const RETRY_MS = Time.minute
const MAX_RETRIES = 3
/** After a failure of the database. */
const REST_MS = 5 * Time.second
/** The name under which a channel's reminders take their slots. */
export const REMINDER_JOB = '(reminders)'

export type ReminderParts = { ctx: Context; store: ReminderStore } & Pick<
  Kernel,
  'now' | 'log' | 'agents' | 'bindings' | 'holds' | 'turns' | 'host' | 'runs'
>

export function hasReminders({ reminders }: Snapshot): boolean {
  return reminders !== undefined
}

/**
 * Fires each reminder once for each of its times. An account sends one at a time, so a crash puts
 * only that one in doubt. A task waits with the other runs that need a model.
 */
export function reminderTimer(parts: ReminderParts): Timer {
  const { ctx, store, agents, runs, now, log } = parts
  const waiting = new Set<number>()
  const accounts = new KeyedLock()
  let failedAt = -Infinity
  const isResting = (): boolean => runs.isStopping || Math.abs(now() - failedAt) < REST_MS

  async function take({ id, channel }: Reminder): Promise<void> {
    // It waits for the cap of a minute unclaimed, where a stop cannot lose it.
    if (isResting() || isAccountBusy(ctx, channel)) return
    // SQLite answers without a turn of the event loop, so a burst would keep members out.
    await nextTurnOfLoop()
    try {
      // It may have been cancelled, paused or sent by another process meanwhile.
      const reminder = await store.get(id)
      if (reminder && !reminder.paused && reminder.dueAt <= now()) await settle(parts, reminder)
    } catch (error) {
      failedAt = now()
      log.report('cannot keep the reminders', error)
    }
  }

  return {
    name: 'reminders',
    everyMs: Time.second,
    upcoming: async () => (await store.dueBy(Number.MAX_SAFE_INTEGER)).map(({ dueAt }) => dueAt),
    async fire(only) {
      if (isResting() || !agents.snapshots().some(hasReminders)) return
      for (const reminder of await store.dueBy(now())) {
        const { id, channel, isTask } = reminder
        if (waiting.has(id) || (obstacleTo(parts, reminder) && !isGivenUp(reminder, now())))
          continue
        waiting.add(id)
        const taken = isTask
          ? runs.queue(() => take(reminder))
          : accounts.run(accountOf(channel), () => take(reminder))
        const settling = taken.finally(() => waiting.delete(id))
        if (only) await settling
      }
    },
  }
}

function isGivenUp({ dueAt }: Reminder, now: number): boolean {
  return now - dueAt > PATIENCE_MS
}

function namesOf({ id, memberName, text }: Reminder): { item: string; title: string } {
  return { item: String(id), title: `${memberName}: ${text}` }
}

/** Fires a reminder that is due, if it can be, and moves it on to its next time. */
async function settle(parts: ReminderParts, reminder: Reminder): Promise<void> {
  const { store, runs, log } = parts
  const { id, agent, channel, dueAt, cron } = reminder
  const now = parts.now()
  const job = { agent, name: REMINDER_JOB, channel }
  const which = namesOf(reminder)

  if (!obstacleTo(parts, reminder)) {
    // Of the times that passed during an absence, the latest stands for all.
    const slot = cron ? ([...runsBetween(reminder, dueAt, now + 1)].at(-1) ?? dueAt) : dueAt
    await runs.once(job, { slot, ...which }, () => fire(parts, reminder, slot))
  } else if (isGivenUp(reminder, now)) {
    await runs.store.claim(job, dueAt, { ...which, end: { outcome: 'missed' } })
    log.warn('reminder-missed', { agent, channel: channel.channelId, id })
  } else return
  if (runs.isStopping) return
  await store.advance(reminder, cron ? nextRun(reminder, now) : undefined)
}

/** Fires a reminder one extra time. Its own time stays, so a failed send is not tried again. */
export async function fireNow(parts: ReminderParts, reminder: Reminder): Promise<void> {
  const { agent, channel } = reminder
  const claim = { slot: parts.now(), ...namesOf(reminder), manual: true }
  const run = () =>
    parts.runs.once({ agent, name: REMINDER_JOB, channel }, claim, () =>
      fire(parts, { ...reminder, failures: MAX_RETRIES }, claim.slot),
    )
  await (reminder.isTask ? parts.runs.queue(run) : run())
}

export function obstacleTo(
  parts: ReminderParts,
  { agent, channel }: Pick<Reminder, 'agent' | 'channel'>,
): Obstacle | 'unserved' | undefined {
  const serving = parts.bindings.agentFor(channel)
  return serving?.name === agent && serving.reminders ? parts.holds.obstacleIn(channel) : 'unserved'
}

/** The member is reminded first, so that a task whose model fails or stays silent loses nothing. */
async function fire(parts: ReminderParts, reminder: Reminder, slot: number): Promise<Ending> {
  const { ctx, store, turns, host, now } = parts
  const { channel, memberId, memberName, text } = reminder
  const caller = await plainMember(ctx, channel.platform, { id: memberId, name: memberName })
  const turn = turns.create(channel, { origin: 'reminder', name: text, caller })
  if (!turn || caller.authority === 0) return { outcome: 'declined', delivery: 'silent' }

  const posted = await turns.begin(turn).post(wordsOf(turn, reminder, slot))
  const ending = { outcome: 'done', ...posted } as const
  turns.finish(turn, ending)
  if (posted.delivery === 'failed') {
    if (reminder.failures < MAX_RETRIES) {
      await store.retryAt(reminder, now() + RETRY_MS)
    }
    return ending
  }
  if (!reminder.isTask) return ending

  const prompt = `They asked for: ${JSON.stringify(text)}`
  return host.perform(channel, {
    origin: 'reminder',
    name: memberName,
    title: text,
    caller,
    prompt,
  })
}

function wordsOf(turn: Turn, { memberId, text, timezone }: Reminder, slot: number): Element[] {
  const isLate = turn.startedAt - slot > GRACE_MS
  const time = formatTime(timezone, slot)
  const mention = turn.channel.direct ? [] : [h.at(memberId), h.text(' ')]
  return [...mention, ...turn.i18n(isLate ? 'reminder.late' : 'reminder.due', { text, time })]
}
