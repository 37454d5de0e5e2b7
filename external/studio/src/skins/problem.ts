import { type Facts, Refusal } from '../shared/refusal'
import enUS from './locales/en-US.yml'

const { problems } = enUS.studio?.skin as { problems: Record<string, string> }

/**
 * A mistake that members and models can both make. A model gets the English text, which is filled
 * in here because the worker thread has no Koishi.
 */
export function problem(code: string, facts: Facts = {}): Refusal {
  const template = problems[code] ?? code
  const message = template.replace(/\{(\w+)\}/g, (_field, name: string) => String(facts[name]))
  return new Refusal(message, `studio.skin.problems.${code}`, facts)
}
