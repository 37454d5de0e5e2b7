import type { Dict } from 'koishi'

/** The plugin that a key of koishi.yml loads. What follows a colon is the console's id for it. */
export function pluginOf(key: string): string {
  return key.replace(/^koishi-plugin-|:.*/g, '')
}

/** The configurations of a plugin's switched-on entries, at any depth of groups. */
export function entriesOf(plugins: Dict | null | undefined, name: string): Dict[] {
  return Object.entries(plugins ?? {}).flatMap(([key, config]) => {
    if (pluginOf(key) === 'group') return entriesOf(config, name)
    return pluginOf(key) === name ? [config ?? {}] : []
  })
}
