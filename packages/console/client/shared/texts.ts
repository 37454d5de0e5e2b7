import { root, useConfig } from '@koishijs/client'
import type { Locale } from '../../src/protocol'

export type Translate = (key: string, params?: Record<string, unknown>) => string

const config = useConfig()
const i18n = root.$i18n.i18n.global
const files = import.meta.glob<object>('../*/locales/*.yml', { eager: true, import: 'default' })

for (const [path, texts] of Object.entries(files)) {
  // Vite shortens the path of this folder's own files to ./locales/.
  const [, folder = 'shared', locale = ''] = /([\w-]+)?\/locales\/(.+)\.yml$/.exec(path) ?? []
  i18n.mergeLocaleMessage(locale, { agentdir: { [folder]: texts } })
}

export function currentLocale(): Locale {
  return config.value.locale === 'en-US' ? 'en-US' : 'zh-CN'
}

/** Gives the texts in `<folder>/locales/`. In a text, write `@`, `|` and braces as in `{'@'}`. */
export function textsOf(folder: string): Translate {
  return (key, params = {}) => i18n.t(`agentdir.${folder}.${key}`, params)
}
