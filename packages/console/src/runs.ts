import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { TestReport, TrialOptions, TrialQuestion, TrialResult } from 'koishi-plugin-agentdir'
import { Refusal } from './refusal'

const POLL_MS = 500
/** After this long without being asked, the page has gone. */
const ABANDONED_MS = 120_000

export type RunResult = TrialResult | TestReport

export interface Progress {
  /** Set when the run has ended. */
  result?: RunResult
  question?: TrialQuestion & { id: string }
}

type Work = (controls: Required<Omit<TrialOptions, 'caller'>>) => Promise<RunResult>

/** The runs that pages are following. */
export class Runs {
  private readonly open = new Map<string, Run>()

  /** Gives the run's id. */
  start(work: Work): string {
    const id = randomUUID()
    this.open.set(id, new Run(work, () => this.open.delete(id)))
    return id
  }

  find(id: string): Run {
    const run = this.open.get(id)
    if (!run) throw new Refusal('no-run')
    return run
  }

  close(): void {
    for (const run of this.open.values()) run.close()
  }
}

/** Work that can outlast the 60 s which Koishi's `send` waits, so that the page asks repeatedly. */
class Run {
  private readonly controller = new AbortController()
  private readonly abandoned = setTimeout(() => this.close(), ABANDONED_MS).unref()
  private readonly result: Promise<RunResult>
  private waiting?: { question: Progress['question']; answer(yes: boolean): void }

  constructor(
    work: Work,
    private readonly onClose: () => void,
  ) {
    this.result = work({ signal: this.controller.signal, confirm: (it) => this.ask(it) })
    // `progress` throws it to the page, which may ask only after it has happened.
    this.result.catch(() => undefined)
  }

  async progress(): Promise<Progress> {
    this.abandoned.refresh()
    const result = await Promise.race([this.result, sleep(POLL_MS)]).catch((error: unknown) => {
      this.close()
      throw error
    })
    if (!result) return { question: this.waiting?.question }
    this.close()
    return { result }
  }

  /** By id, so that a late click cannot approve the next question unseen. */
  answer(question: string, yes: boolean): void {
    if (this.waiting?.question?.id !== question) return
    this.waiting.answer(yes)
    this.waiting = undefined
  }

  stop(): void {
    this.controller.abort()
  }

  close(): void {
    this.stop()
    clearTimeout(this.abandoned)
    this.onClose()
  }

  private ask(question: TrialQuestion): Promise<boolean> {
    return new Promise((answer) => {
      this.waiting = { question: { ...question, id: randomUUID() }, answer }
    })
  }
}
