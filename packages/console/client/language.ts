import { useConfig } from '@koishijs/client'

const SEEN = 'agentdir.language'

/**
 * Koishi's console starts in Chinese for everyone. This sets it by the browser, once, so that a
 * later choice in the console's settings lasts.
 */
export function followBrowserLanguage(): void {
  if (localStorage.getItem(SEEN)) return
  localStorage.setItem(SEEN, navigator.language)
  if (!navigator.language.startsWith('zh')) useConfig(true).value.locale = 'en-US'
}
