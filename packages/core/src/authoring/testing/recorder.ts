import type { RunEnd } from '../../kernel/jobs/store'
import type { CallRecord } from '../../kernel/ledger/records'
import type { Turn } from '../../kernel/turn/turn'
import type { Path } from './located'

/** Gathers what happens into scenes, in order. */
export class Recorder {
  scene: Scene = { happenings: [], questions: [], newRequests: [] }
  readonly turns: Turn[] = []
  /** The turns in which the test, and no model, chose the calls. */
  readonly scriptedTurns = new Set<Turn>()
  scriptedReply?: string
  private readonly shown = new Set<CallRecord>()
  private readonly judged = new Set<CallRecord>()

  add(happening: Happening): void {
    // A waiting call goes on only after the message or the wait that begins a scene.
    if (this.scene.happenings.length > 0 || happening.kind === 'reply') this.catchUp()
    this.scene.happenings.push(happening)
  }

  note(text: string): void {
    this.add({ kind: 'note', text })
  }

  reply(text: string): void {
    this.add({ kind: 'reply', text, scripted: text === this.scriptedReply })
  }

  /** A schedule's run has begun. */
  follow(name: string, end: Promise<RunEnd>): void {
    const run: Happening = { kind: 'schedule', name }
    this.add(run)
    void end.then(({ outcome, detail }) => {
      if (outcome !== 'done') run.error = detail ?? outcome
    })
  }

  /** Ends the scene. A call that is still waiting appears in the next one again. */
  cut(): Scene {
    this.catchUp()
    const { scene } = this
    const happenings = scene.happenings.map((it) =>
      it.kind === 'call' ? { ...it, call: this.freeze(it.call) } : it,
    )
    for (const call of this.shown) {
      if (call.outcome === 'unfinished') this.shown.delete(call)
      for (const it of flatten([call])) if (it.outcome !== 'unfinished') this.judged.add(it)
    }
    this.scene = { happenings: [], questions: [], newRequests: [] }
    return { ...scene, happenings }
  }

  /** Adds the calls that have begun since the last happening. */
  private catchUp(): void {
    for (const turn of this.turns) {
      for (const call of turn.calls.filter((it) => !this.shown.has(it))) {
        this.shown.add(call)
        this.scene.happenings.push({ kind: 'call', call, scripted: this.scriptedTurns.has(turn) })
      }
    }
  }

  /** A call as it stands now, without what an earlier scene had in full. */
  private freeze(call: CallRecord): CallRecord {
    const calls = call.calls.filter((it) => !this.judged.has(it)).map((it) => this.freeze(it))
    return { ...call, calls }
  }
}

/** One thing that happened in a conversation. */
export type Happening =
  | { kind: 'message'; from: string; text: string }
  /** `scripted`: the words are the test's own, where a model would have written them. */
  | { kind: 'reply'; text: string; scripted: boolean }
  | { kind: 'call'; call: CallRecord; scripted: boolean }
  | { kind: 'wait'; until: string }
  | { kind: 'schedule'; name: string; error?: string }
  /** Why the agent did not answer, or what the operator's log would have said. */
  | { kind: 'note'; text: string }

/** What came of one step. */
export interface Scene {
  happenings: Happening[]
  /** The tools that were waiting for a new confirmation when it ended. */
  questions: string[]
  /** Those that came with the scripted model's results, as `#2 Bob: a tower`. */
  newRequests: string[]
  /** What the platform was told of a request to join. */
  joinRequest?: 'approved' | 'declined' | 'left'
  /** The names of those that were sent. */
  stickers?: string[]
  /** The agent's lore files, and whether a request had each. Absent if the model got no request. */
  lore?: Map<string, boolean>
  /** Of a script or code that ran alone. */
  result?: { outcome: CallRecord['outcome']; output: string }
  /** Whether the model was asked to answer a message, in a step that scripts none. */
  unscripted?: boolean
  /** Where the first of the model's scripted steps that never ran stands. */
  unused?: Path
}

export function only<Kind extends Happening['kind']>(
  { happenings }: Scene,
  kind: Kind,
): Extract<Happening, { kind: Kind }>[] {
  return happenings.filter((it): it is Extract<Happening, { kind: Kind }> => it.kind === kind)
}

/** Calls, each followed by those made under it. */
export function flatten(calls: CallRecord[]): CallRecord[] {
  return calls.flatMap((call) => [call, ...flatten(call.calls)])
}
