import type { Dict } from 'koishi'

/** The plugin that a key of koishi.yml loads. What follows a colon is the console's id for it. */
export function pluginOf(key: string): string {
  return key.replace(/^koishi-plugin-|:.*/g, '')
}

/** Every switched-on entry as `[plugin, configuration]`, at any depth of groups. */
export function allEntries(plugins: Dict | null | undefined): [string, Dict][] {
  return Object.entries(plugins ?? {}).flatMap(([key, config]): [string, Dict][] => {
    // `~` switches an entry off, and `$` begins a setting of the group itself.
    if (/^[~$]/.test(key)) return []
    return pluginOf(key) === 'group' ? allEntries(config) : [[pluginOf(key), config ?? {}]]
  })
}

/** The configurations of a plugin's switched-on entries. */
export function entriesOf(plugins: Dict | null | undefined, name: string): Dict[] {
  return allEntries(plugins).flatMap(([plugin, config]) => (plugin === name ? [config] : []))
}
