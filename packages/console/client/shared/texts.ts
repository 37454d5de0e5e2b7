import { useI18n } from '@koishijs/client'
import type { Locale } from '../../src/call'

export type Translate = (key: string, params?: Record<string, unknown>) => string

/** Makes the `useText()` of one view. In a text, write `@`, `|` and braces as in `{'@'}`. */
export function defineTexts(messages: Record<Locale, object>): () => Translate {
  return () => {
    const { t } = useI18n({ messages: messages as Record<Locale, Record<string, string>> })
    return (key, params = {}) => t(key, params)
  }
}
