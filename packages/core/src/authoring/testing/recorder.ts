import type { CallRecord } from '../../kernel/ledger/records'
import type { Turn } from '../../kernel/turn/turn'
import { flatten, type Happening, type Scene } from './scene'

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
