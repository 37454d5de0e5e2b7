import { randomUUID } from 'node:crypto'
import { rm } from 'node:fs/promises'
import type { Session } from 'koishi'
import { type Ids, withId, withName } from '../agents/ids'
import { NO_TOKENS } from '../budget/tokens'
import type { Log } from '../koishi/log'
import { Drafts } from '../ledger/drafts'
import type { Ledger } from '../ledger/ledger'
import type { Aside, Attachment, TurnRecord } from '../ledger/records'
import type { Ending } from './host'
import type { Turn, TurnFollower } from './turn'

/** A turn that is over sooner never gets a draft. The ledger gathers its records for as long. */
const DRAFT_AFTER_MS = 100

type State = NonNullable<TurnRecord['state']>

interface Recorded {
  record: TurnRecord
  attachments: Attachment[]
}

interface Parts {
  /** Of the drafts. */
  folder: string
  ledger: Ledger
  log: Log
  now(): number
  /** Something that is open has changed. */
  onChange(): void
}

/** Sees that each turn gets into the ledger once, however it ends, and shows it until then. */
export class Recorder implements TurnFollower {
  private readonly open = new Map<Turn, State>()
  private readonly changed = new Set<Turn>()
  private readonly drafts: Drafts
  private timer?: NodeJS.Timeout
  private isFailing = false

  constructor(private readonly parts: Parts) {
    this.drafts = new Drafts(parts.folder)
  }

  isRunning(turn: Turn): boolean {
    return this.open.get(turn) === 'running'
  }

  begin(turn: Turn): void {
    const { session, later = [] } = turn.options
    for (const it of [session, ...later]) this.endWait(it)
    this.open.set(turn, 'running')
    this.noteChange(turn)
  }

  /** A message has to wait. `turn` is the one that it would start. */
  wait(turn: Turn): void {
    this.open.set(turn, 'waiting')
    this.noteChange(turn)
  }

  endWait(session: Session | undefined): void {
    for (const [turn, state] of this.open) {
      if (state !== 'waiting' || turn.session !== session) continue
      this.noteChange(turn)
      this.open.delete(turn)
    }
  }

  noteChange(turn: Turn): void {
    if (!this.open.has(turn)) return
    this.changed.add(turn)
    this.timer ??= setTimeout(() => void this.updateDrafts(), DRAFT_AFTER_MS).unref()
  }

  /** Writes every draft anew, also those of waiting messages, as after a recall. */
  redraft(): Promise<void> {
    for (const turn of this.open.keys()) this.changed.add(turn)
    return this.updateDrafts()
  }

  finish(turn: Turn, ending: Ending): void {
    this.noteChange(turn)
    this.open.delete(turn)
    const { record, attachments } = recordOf(turn, ending, this.parts.ledger.ids)
    this.parts.ledger.write(record, attachments)
  }

  writeAside(aside: Aside): void {
    this.parts.ledger.write({
      at: this.parts.now(),
      tokens: NO_TOKENS,
      delivery: 'silent',
      ...aside,
      id: randomUUID(),
      kind: 'turn',
      joiners: [],
      ms: 0,
      outcome: 'done',
      calls: [],
    })
  }

  /** What is running or waiting, as it would be read back from the ledger. The latest comes first. */
  list(): TurnRecord[] {
    return [...this.open].map(([turn, state]) => this.soFar(turn, state).record).reverse()
  }

  find(id: string): Recorded | undefined {
    const found = [...this.open].find(([turn]) => turn.id === id)
    return found && this.soFar(...found)
  }

  /** Records the turns that a kill has cut off, as far as they had got. */
  async recover(): Promise<void> {
    const { ledger, log } = this.parts
    try {
      for await (const { path, record } of this.drafts.orphans()) {
        if (!record) log.unexpected('the ledger failed', new Error(`skipped the damaged ${path}`))
        else if (!(await ledger.has(record)))
          ledger.write({ ...withName(ledger.ids, record), state: undefined, cutOff: true })
        await ledger.flush()
        await rm(path, { force: true })
      }
    } catch (error) {
      log.unexpected('cannot record the turns that were cut off', error)
    }
  }

  /** Core is going. What is still open is recorded before this returns. */
  close(): Promise<void> {
    for (const turn of this.open.keys()) this.finish(turn, cutShort(turn))
    // Not at once, since a flush would keep the ledger from writing its last records in this tick.
    return Promise.resolve().then(() => this.updateDrafts())
  }

  private soFar(turn: Turn, state: State): Recorded {
    const { record, attachments } = recordOf(turn, cutShort(turn), this.parts.ledger.ids)
    return {
      record: this.parts.ledger.asRead({ ...record, cutOff: undefined, state }),
      attachments,
    }
  }

  private async updateDrafts(): Promise<void> {
    const { ledger, log, onChange } = this.parts
    clearTimeout(this.timer)
    this.timer = undefined
    const turns = [...this.changed].filter((it) => this.open.has(it) || this.drafts.has(it.id))
    this.changed.clear()
    if (turns.length === 0) return
    onChange()
    try {
      // A draft goes only once the record that replaces it is on disk.
      if (turns.some((turn) => !this.open.has(turn))) await ledger.flush()
      for (const turn of turns) {
        const state = this.open.get(turn)
        if (state) this.drafts.save(withId(ledger.ids, this.soFar(turn, state).record))
        else this.drafts.remove(turn.id)
      }
      this.isFailing = false
    } catch (error) {
      if (!this.isFailing) log.unexpected('cannot keep the running turns on disk', error)
      this.isFailing = true
    }
  }
}

/** The ending of a turn that core cannot follow any further. */
export function cutShort({ transcript }: Turn): Ending {
  const delivery = transcript.hasModelSpoken ? 'unconfirmed' : 'silent'
  return { outcome: 'aborted', delivery, cutOff: true }
}

function recordOf(turn: Turn, ending: Ending, ids: Ids): Recorded {
  const { id, options, everJoined: joiners, calls, tokens } = turn
  const { attachments, ...said } = turn.transcript.close(id)
  const isSilent = ending.delivery === 'silent'
  const isQuietEnd = !turn.stopReason && ending.outcome === 'done' && isSilent
  const record: TurnRecord = {
    ...turn.heading(),
    ...said,
    ...ending,
    id,
    // Another agent may have taken the name since the turn began.
    agent: ids.nameOf(turn.agent.id),
    kind: 'turn',
    origin: options.origin,
    decision: options.decision,
    task: options.name,
    joiners,
    ms: turn.now() - turn.startedAt,
    outcome: turn.stopReason ?? ending.outcome,
    delivery: isSilent && !options.scratch ? turn.postsDelivery : ending.delivery,
    recalled: turn.recalled,
    choseSilence: (turn.choseSilence && isQuietEnd) || undefined,
    cutMessages: turn.allowance.cut || undefined,
    moderated: turn.moderated.size > 0 ? [...turn.moderated] : undefined,
    calls,
    tokens,
  }
  return { record, attachments }
}
