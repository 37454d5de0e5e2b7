import { SessionError } from 'koishi'
import enUS from './locales/en-US.yml'

const { problems } = enUS.studio?.skin as { problems: Record<string, string> }

/** A mistake that members and models can both make. Koishi translates it; a model gets `message`. */
export function problem(key: string, params: Record<string, string | number> = {}): Error {
  const error = new SessionError(`studio.skin.problems.${key}`, params)
  const template = problems[key] ?? key
  error.message = template.replace(/\{(\w+)\}/g, (_field, name: string) => String(params[name]))
  return error
}

/** A short form of what somebody gave, for a message. */
export function shown(value: unknown): string {
  return (JSON.stringify(value) ?? 'nothing').slice(0, 40)
}
