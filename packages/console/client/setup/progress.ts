import type { Progress, Step } from '../../src/setup/progress'
import { call } from '../shared/call'
import { type Live, useLive } from '../shared/live'

export const STEPS: Step[] = ['model', 'agent', 'platform', 'binding']

export function useProgress(): Live<Progress> {
  return useLive(['host', 'agents', 'bindings', 'channels'], () => call('setupProgress'))
}

export function firstOpenStep({ steps }: Progress): Step {
  return STEPS.find((step) => !steps[step]) ?? 'binding'
}
