import type { AclValue } from '../acl/syntax'
import type { Section } from './section'

/** Text, or `env("NAME")`, which loading never resolves. */
export type Setting = string | { readonly env: string }

/** An object whose values are text or `env("NAME")`. */
export function readSettings(parent: Section, key: string): Record<string, Setting> {
  const section = parent.section(key)
  if (!section) return {}
  const entries = section.keys().flatMap((name) => {
    const value = section.value(name)
    const setting = value === undefined ? undefined : toSetting(section, name, value)
    return setting === undefined ? [] : [[name, setting] as const]
  })
  return Object.fromEntries(entries)
}

/** Text or `env("NAME")`. */
export function readSetting(section: Section, key: string): Setting | undefined {
  const value = section.value(key)
  return typeof value === 'object' ? toSetting(section, key, value) : section.text(key)
}

/** The same for a value already in hand, such as an item of the list at `key`. */
export function toSetting(section: Section, key: string, value: AclValue): Setting | undefined {
  if (typeof value !== 'object') return String(value)
  if (value?.kind === 'call' && value.name === 'env') {
    const [variable, ...ignored] = value.args
    if (ignored.length > 0) section.warn(key, { code: 'setting.env-default' })
    if (typeof variable === 'string' && variable) return { env: variable }
  }
  return section.refuse(key, { code: 'setting.not-text-or-env', params: { key } })
}
