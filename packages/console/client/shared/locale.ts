import { useConfig } from '@koishijs/client'
import type { Locale } from '../../src/call'

const config = useConfig()

export function currentLocale(): Locale {
  return config.value.locale === 'en-US' ? 'en-US' : 'zh-CN'
}
