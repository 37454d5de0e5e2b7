import { inject, type InjectionKey, onScopeDispose, shallowReactive, watch } from 'vue'
import type { Progress, RunResult } from '../../src/runs'
import { call } from '../shared/call'
import { messageOf } from '../shared/errors'
import { attempt } from '../shared/work'

/** Gives the present revision of the agent's files. */
export const REVISION: InjectionKey<() => string | undefined> = Symbol('revision')

interface RunState<Result> {
  isRunning: boolean
  /** Whether the files have changed since the run began. */
  isStale: boolean
  result?: Result
  error?: string
  question?: Progress['question']
}

export interface Run<Result> extends RunState<Result> {
  /** `begin` starts the work on the server, and gives its id. */
  start(begin: () => Promise<string>): Promise<void>
  answer(yes: boolean): Promise<void>
  stop(): Promise<void>
}

/** Follows one run at a time to its end, however long that takes. */
export function useRun<Result extends RunResult>(): Run<Result> {
  const run: Run<Result> = shallowReactive({
    isRunning: false,
    isStale: false,
    start,
    answer,
    stop,
  })
  let id: string | undefined
  let isStopWanted = false

  async function start(begin: () => Promise<string>): Promise<void> {
    if (run.isRunning) return
    Object.assign(run, { isRunning: true, isStale: false, result: undefined, error: undefined })
    isStopWanted = false
    try {
      id = await begin()
      // A stop that came before the id could not name its run.
      if (isStopWanted) await stop()
      while (!run.result) Object.assign(run, { question: undefined }, await call('followTrial', id))
    } catch (error) {
      run.error = messageOf(error)
    } finally {
      id = undefined
      Object.assign(run, { isRunning: false, question: undefined })
    }
  }

  async function answer(yes: boolean): Promise<void> {
    const { question } = run
    run.question = undefined
    if (id && question) await attempt(() => call('answerTrial', id!, question.id, yes))
  }

  async function stop(): Promise<void> {
    isStopWanted = true
    if (id) await attempt(() => call('stopTrial', id!))
  }

  watch(inject(REVISION)!, () => (run.isStale = run.isRunning || run.result !== undefined))
  // Nobody could answer its questions or see its result.
  onScopeDispose(stop)
  return run
}
