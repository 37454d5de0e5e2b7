import type { TrialOffer } from 'koishi-plugin-agentdir'
import type { Call } from '../call'
import { type Progress, Run } from '../runs'

export function trialOffer({ agentdir }: Call, agent: string): Promise<TrialOffer> {
  return agentdir.trial.offer(agent)
}

// Each of the next three gives the id of a run, for `followTrial`.

export function tryScript(
  { agentdir, operator: caller }: Call,
  agent: string,
  name: string,
  inputs: unknown,
): string {
  return new Run((controls) => agentdir.trial.script(agent, name, inputs, { ...controls, caller }))
    .id
}

export function tryCode({ agentdir, operator: caller }: Call, agent: string, code: string): string {
  return new Run((controls) => agentdir.trial.code(agent, code, { ...controls, caller })).id
}

export function tryTests({ agentdir, locale }: Call, agent: string): string {
  return new Run(() => agentdir.trial.tests(agent, locale)).id
}

export function followTrial(_: Call, run: string): Promise<Progress> {
  return Run.find(run).progress()
}

export function answerTrial(_: Call, run: string, question: string, yes: boolean): void {
  Run.find(run).answer(question, yes)
}

export function stopTrial(_: Call, run: string): void {
  Run.find(run).stop()
}
