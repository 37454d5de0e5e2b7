import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import { hasCode, head } from '@agentdir/kit'
import { $, type Context, Time } from 'koishi'
import type { Ids } from '../agents/ids'
import { type Channel, channelKey, storageKey } from '../koishi/channel'
import { createUnlessTaken } from '../util/database'
import type { Paging, TaskPage } from './paging'
import type { CallProblem } from '../util/tool-errors'

/** A run whose process has not vouched for it in this time is taken to have been cut off. */
const LEASE_MS = 45 * Time.second
const KEEP_MS = 14 * Time.day
const MAX_DETAIL_CHARS = 200

type RunOutcome = 'done' | 'undelivered' | 'failed' | 'interrupted' | 'missed'

export interface RunEnd {
  outcome: RunOutcome
  /** For the operator. */
  detail?: string
  /** Why a call was not let through, if the run failed over that. */
  problem?: CallProblem
}

/** What runs by itself for one agent in one channel, such as a schedule, a feed or its reminders. */
export interface Job {
  agent: string
  /** A schedule's own name. Any other job's is in brackets, such as `(feed news)`. */
  name: string
  channel: Channel
}

/** One time of a job. */
export interface Slot {
  slot: number
  manual?: boolean
  /** Tells apart the runs that a job has in one slot, such as two members' reminders. */
  item?: string
  /** What people know that item by. */
  title?: string
}

export interface RunRow {
  id: string
  job: string
  agent: string
  name: string
  title: string
  channel: string
  /** When it was due, in milliseconds. */
  slot: number
  /** Started by a person rather than by the clock. */
  manual: boolean
  outcome: RunOutcome | 'running'
  detail: string
  /** Set if `detail` is the words of a refusal. */
  problem?: CallProblem | ''
  owner: string
  aliveAt: number
}

declare module 'koishi' {
  interface Tables {
    agentdir_run: RunRow
  }
}

/** The record of runs. A slot is claimed by its primary key, so only one process ever gets it. */
export class RunStore {
  private readonly owner = createOwner()
  /** Endings that the database has not taken yet, by run. */
  private readonly unwritten = new Map<string, RunEnd>()
  private readonly prunedAt = new Map<string, number>()

  constructor(
    private readonly ctx: Context,
    private readonly now: () => number,
    private readonly ids: Ids,
  ) {
    ctx.model.extend(
      'agentdir_run',
      {
        id: 'char(32)',
        job: 'char(32)',
        agent: 'string',
        name: 'string',
        title: 'string',
        channel: 'string',
        slot: 'double',
        manual: 'boolean',
        outcome: 'string(16)',
        detail: 'string',
        problem: 'string',
        owner: 'string',
        aliveAt: 'double',
      },
      { primary: 'id', indexes: ['job', 'outcome'] },
    )
  }

  keyOf({ agent, name, channel }: Job): string {
    return storageKey(this.ids.idOf(agent), name, channelKey(channel))
  }

  /** The run's id, or nothing when the slot is already taken. With `end`, it is over at once. */
  async claim(
    job: Job,
    slot: number,
    { manual = false, item = '', title = '', end }: Omit<Slot, 'slot'> & { end?: RunEnd } = {},
  ): Promise<string | undefined> {
    const { database } = this.ctx
    const key = this.keyOf(job)
    const id = runId(key, { slot, manual, item })
    const state = end ? fieldsOf(end) : ({ outcome: 'running', detail: '' } as const)
    const names = {
      job: key,
      agent: this.ids.idOf(job.agent),
      name: job.name,
      channel: channelKey(job.channel),
    }
    if (!manual) await this.prune(key, slot)
    const lease = { owner: this.owner.name, aliveAt: this.now() }
    const isOurs = await createUnlessTaken(
      database.create('agentdir_run', {
        id,
        ...names,
        title: head(title, MAX_DETAIL_CHARS),
        slot,
        manual,
        ...state,
        ...lease,
      }),
      async () => (await database.get('agentdir_run', { id }, ['id'])).length > 0,
    )
    if (!isOurs) return undefined
    this.announce()
    return id
  }

  /** Those of `slots`, which are in order, that no process has taken. */
  async unclaimed<T extends Slot>(job: Job, slots: T[]): Promise<T[]> {
    if (!slots[0]) return []
    const key = this.keyOf(job)
    const query = { job: key, slot: { $gte: slots[0].slot } }
    const rows = await this.ctx.database.get('agentdir_run', query, ['id'])
    const taken = new Set(rows.map(({ id }) => id))
    return slots.filter((slot) => !taken.has(runId(key, slot)))
  }

  async finish(id: string, end: RunEnd): Promise<void> {
    this.unwritten.set(id, end)
    await this.ctx.database.set('agentdir_run', { id }, fieldsOf(end))
    this.unwritten.delete(id)
    this.announce()
  }

  /** Frees the slots that were only missed by a clock which ran ahead, and are still to come. */
  async reopenFuture(job: Job): Promise<void> {
    const { database } = this.ctx
    const query = { job: this.keyOf(job), outcome: 'missed', slot: { $gt: this.now() } } as const
    // Looked for first, since every write holds SQLite's process for milliseconds.
    const found = await database.get('agentdir_run', query, ['id'])
    if (found.length > 0) await database.remove('agentdir_run', query)
  }

  /** The job's latest run up to now. Later ones exist only after the clock was set back. */
  async latest(job: Job, only: { manual?: false } = {}): Promise<RunRow | undefined> {
    const query = { job: this.keyOf(job), slot: { $lte: this.now() }, ...only }
    const [row] = await this.ctx.database.get('agentdir_run', query, {
      sort: { slot: 'desc' },
      limit: 1,
    })
    return row
  }

  /** Latest first. */
  async page({ filter, offset, limit }: Paging): Promise<TaskPage<RunRow>> {
    const { database } = this.ctx
    const sort = { slot: 'desc', id: 'asc' } as const
    return {
      items: await database.get('agentdir_run', filter, { sort, offset, limit }),
      total: await database.eval('agentdir_run', (row) => $.count(row.id), filter),
    }
  }

  /** Vouches for our own runs, and marks those of a process that has died as interrupted. */
  async sweep(): Promise<void> {
    const { database } = this.ctx
    for (const [id, end] of this.unwritten) await this.finish(id, end)
    const now = this.now()
    for (const { id, owner, aliveAt } of await database.get('agentdir_run', {
      outcome: 'running',
    })) {
      const stillRunning = { id, outcome: 'running' } as const
      if (owner === this.owner.name)
        await database.set('agentdir_run', stillRunning, { aliveAt: now })
      else if (isGone(owner) || now - aliveAt > LEASE_MS) {
        await database.set('agentdir_run', stillRunning, { outcome: 'interrupted' })
        this.announce()
      }
    }
  }

  close(): void {
    this.owner.end()
  }

  private announce(): void {
    this.ctx.emit('agentdir/changed', 'schedules')
  }

  /** Only behind a newer slot, so that even a yearly job always has its latest one. */
  private async prune(job: string, slot: number): Promise<void> {
    if (slot - (this.prunedAt.get(job) ?? 0) < Time.day) return
    this.prunedAt.set(job, slot)
    const { database } = this.ctx
    const old = { job, slot: { $lt: slot - KEEP_MS } }
    // The last old slot that ran stays: it is not old if the clock has merely jumped ahead.
    const [kept] = await database.get(
      'agentdir_run',
      { ...old, outcome: { $ne: 'missed' } },
      { sort: { slot: 'desc' }, limit: 1 },
    )
    await database.remove('agentdir_run', { ...old, id: { $ne: kept?.id ?? '' } })
  }
}

function runId(job: string, { slot, manual = false, item = '' }: Slot): string {
  return storageKey(job, String(slot), String(manual), item)
}

function fieldsOf({
  outcome,
  detail = '',
  problem,
}: RunEnd): Pick<RunRow, 'outcome' | 'detail' | 'problem'> {
  return { outcome, detail: head(detail, MAX_DETAIL_CHARS), problem: problem ?? '' }
}

// A run names the plugin instance that makes it, so that a restart on the same machine can tell at
// once which runs were cut off.

const living = new Set<string>()

function createOwner(): { name: string; end(): void } {
  const name = [randomUUID(), process.pid, hostname()].join(' ')
  living.add(name)
  return { name, end: () => void living.delete(name) }
}

/** False also where it cannot be known from here. */
function isGone(owner: string): boolean {
  const [, pid, ...machine] = owner.split(' ')
  if (machine.join(' ') !== hostname()) return false
  if (Number(pid) === process.pid) return !living.has(owner)
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(Number(pid), 0)
    return false
  } catch (error) {
    return hasCode(error, 'ESRCH')
  }
}
