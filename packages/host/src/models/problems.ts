import type { ModelProblem } from '@agentdir/host-api'
import { translator } from '@agentdir/kit'
import enUS from '../locales/en-US.yml'
import zhCN from '../locales/zh-CN.yml'
import { ModelError } from './failure'

const translate = translator(enUS, zhCN, 'agentdir-host.problems')

/** DeepSeek withdrew these names on 24 July 2026. */
export const RETIRED_MODELS = ['deepseek-chat', 'deepseek-reasoner']

/** What is wrong with a model, in no language yet. `cause` names its text. */
export interface Problem extends Omit<ModelProblem, 'text'> {
  params?: Record<string, string | number>
}

export function localize({ params, ...problem }: Problem, locale = 'en-US'): ModelProblem {
  return { ...problem, text: translate(locale, problem.cause, params) }
}

/** A setting whose meaning is not plain. It never quotes a key, an address or a header. */
export class SettingError extends ModelError {
  override name = 'SettingError'
  readonly problem: Problem

  constructor(cause: string, field: string, params: Problem['params'] = {}) {
    const problem = { cause, field, params: { field, ...params } }
    super(localize(problem).text)
    this.problem = problem
  }
}

export function retirementOf(model: string): Problem {
  return { cause: 'retired', field: 'model', params: { model } }
}

export function problemOf(error: ModelError, modelId = ''): Problem {
  if (error instanceof SettingError) return error.problem
  const { kind, field, reason } = error
  const isRetired = kind === 'model' && RETIRED_MODELS.includes(modelId)
  return { ...(isRetired ? retirementOf(modelId) : { cause: kind, field }), detail: reason }
}
