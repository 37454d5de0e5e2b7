import type { Component } from 'vue'

/**
 * The page's tabs, in their order: of the whole bot, or of one agent, whose name the view gets as
 * the prop `agent`. Each is the folder of that name, with a `view.vue` and the text `tab`.
 */
export const VIEWS: { name: string; of: 'bot' | 'agent' }[] = [
  { name: 'agents', of: 'bot' },
  { name: 'channels', of: 'bot' },
  { name: 'tasks', of: 'bot' },
  { name: 'ledger', of: 'bot' },
  { name: 'spending', of: 'bot' },
  { name: 'setup', of: 'bot' },
  { name: 'summary', of: 'agent' },
  { name: 'settings', of: 'agent' },
  { name: 'files', of: 'agent' },
  { name: 'documents', of: 'agent' },
  { name: 'access', of: 'agent' },
  { name: 'data', of: 'agent' },
  { name: 'try', of: 'agent' },
]

const components = import.meta.glob<Component>('../*/view.vue', { eager: true, import: 'default' })

export function componentOf(view: string): Component {
  const component = components[`../${view}/view.vue`]
  if (!component) throw new Error(`there is no ${view}/view.vue`)
  return component
}
