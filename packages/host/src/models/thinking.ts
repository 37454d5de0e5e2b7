import type { JSONObject } from '@ai-sdk/provider'
import type { ProviderConfig, Thinking } from '../config'

/** Tokens to think with, where a service takes a budget and not an effort. */
const BUDGETS = { low: 1024, medium: 4096, high: 16_384 }
/** Claude up to 4.5 takes a budget. Later models choose for themselves, within an effort. */
const CLAUDE_WITH_BUDGET = /claude-3|-4(?:[-.][015])?(?:-\d{8}|-latest)?$/
/** The least that Gemini 2.5 Pro accepts. */
const GEMINI_PRO_BUDGET = 128

/** Gives the fields that say `thinking` in one service's words. */
type Dialect = (thinking: Thinking, modelId: string) => JSONObject

const effortOf = (thinking: Thinking): keyof typeof BUDGETS | undefined =>
  thinking === 'on' || thinking === 'off' ? undefined : thinking

const openaiEffort = (thinking: Thinking): string =>
  thinking === 'off' ? 'none' : (effortOf(thinking) ?? 'medium')

/** The first GPT-5 models and the o series always think. */
function gptEffort(thinking: Thinking, modelId: string): string {
  if (thinking === 'off' && /^o\d/.test(modelId)) return 'low'
  return thinking === 'off' && /^gpt-5(?:-|$)/.test(modelId) ? 'minimal' : openaiEffort(thinking)
}

const byEffort: Dialect = (thinking, modelId) => ({
  reasoning_effort: gptEffort(thinking, modelId),
})

const byType: Dialect = (thinking) => ({
  thinking: { type: thinking === 'off' ? 'disabled' : 'enabled' },
})

const deepseek: Dialect = (thinking, modelId) => ({
  ...byType(thinking, modelId),
  reasoning_effort: effortOf(thinking),
})

const qwen: Dialect = (thinking) => {
  const effort = effortOf(thinking)
  return { enable_thinking: thinking !== 'off', thinking_budget: effort && BUDGETS[effort] }
}

/** Of Gemini's models, only 2.5 Flash can stop thinking. */
const gemini: Dialect = (thinking, modelId) =>
  byEffort(thinking === 'off' && !modelId.includes('2.5-flash') ? 'low' : thinking, modelId)

const openrouter: Dialect = (thinking) => ({ reasoning: { effort: openaiEffort(thinking) } })

/** A service has one dialect for all the models that it runs. */
const BY_HOST: [RegExp, Dialect][] = [
  [/\.aliyuncs\.com$|\.siliconflow\.(?:cn|com)$/, qwen],
  [/\.bigmodel\.cn$|\.z\.ai$|\.moonshot\.(?:cn|ai)$|\.volces\.com$/, byType],
  [/^openrouter\.ai$/, openrouter],
  [/:11434$/, byEffort],
]

/** A relay passes the fields on to the model's maker. A name with a tag is Ollama's. */
const BY_MODEL: [RegExp, Dialect][] = [
  [/:/, byEffort],
  [/deepseek/i, deepseek],
  [/kimi|glm|doubao/i, byType],
  [/qwen|qwq/i, qwen],
  [/gemini/i, gemini],
]

/** The SDK's options, through which it also keeps to what each model accepts. */
const SDK_OPTIONS: Partial<Record<ProviderConfig['type'], Dialect>> = {
  openai: (thinking, modelId) => ({ reasoningEffort: gptEffort(thinking, modelId) }),
  deepseek: (thinking, modelId) => ({
    ...byType(thinking, modelId),
    reasoningEffort: thinking === 'medium' ? 'high' : effortOf(thinking),
  }),
  anthropic(thinking, modelId) {
    const effort = effortOf(thinking)
    if (thinking === 'off') return { thinking: { type: 'disabled' } }
    if (!CLAUDE_WITH_BUDGET.test(modelId)) return { thinking: { type: 'adaptive' }, effort }
    return { thinking: { type: 'enabled', budgetTokens: BUDGETS[effort ?? 'medium'] } }
  },
  google(thinking, modelId) {
    const effort = effortOf(thinking) ?? 'medium'
    if (!modelId.includes('gemini-2')) {
      return { thinkingConfig: { thinkingLevel: thinking === 'off' ? 'low' : effort } }
    }
    const least = modelId.includes('pro') ? GEMINI_PRO_BUDGET : 0
    return { thinkingConfig: { thinkingBudget: thinking === 'off' ? least : BUDGETS[effort] } }
  },
}

/** The setting `thinking`, as options for a provider's own SDK or else as fields of the body. */
export function translateThinking(
  thinking: Thinking | undefined,
  { type, baseURL, modelId }: { type: ProviderConfig['type']; baseURL: string; modelId: string },
): { options?: Record<string, JSONObject>; body?: JSONObject } {
  if (!thinking) return {}
  const options = SDK_OPTIONS[type]
  if (options) return { options: { [type]: options(thinking, modelId) } }
  const { host } = new URL(baseURL)
  const [, dialect = byEffort] =
    BY_HOST.find(([pattern]) => pattern.test(host)) ??
    BY_MODEL.find(([pattern]) => pattern.test(modelId)) ??
    []
  return { body: dialect(thinking, modelId) }
}
