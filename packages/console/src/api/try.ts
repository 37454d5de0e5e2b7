import type { TrialOffer } from 'koishi-plugin-agentdir'
import type { Call } from '../call'
import type { Progress } from '../runs'

export function trialOffer({ agentdir }: Call, agent: string): Promise<TrialOffer> {
  return agentdir.trial.offer(agent)
}

// Each of the next three gives the id of a run, for `followTrial`.

export function tryScript(
  { agentdir, runs, operator: caller }: Call,
  agent: string,
  name: string,
  inputs: unknown,
): string {
  return runs.start((controls) =>
    agentdir.trial.script(agent, name, inputs, { ...controls, caller }),
  )
}

export function tryCode(
  { agentdir, runs, operator: caller }: Call,
  agent: string,
  code: string,
): string {
  return runs.start((controls) => agentdir.trial.code(agent, code, { ...controls, caller }))
}

export function tryTests({ agentdir, runs, locale }: Call, agent: string): string {
  return runs.start(() => agentdir.trial.tests(agent, locale))
}

export function followTrial({ runs }: Call, run: string): Promise<Progress> {
  return runs.find(run).progress()
}

export function answerTrial({ runs }: Call, run: string, question: string, yes: boolean): void {
  runs.find(run).answer(question, yes)
}

export function stopTrial({ runs }: Call, run: string): void {
  runs.find(run).stop()
}
