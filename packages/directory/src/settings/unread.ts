import type { Place, Report } from '../diagnostics'
import { nearest } from '../nearest'

/** Where a section comes from. */
export interface Origin extends Place {
  /** The kind of block, in its usual spelling; `''` for the top level. */
  readonly kind: string
  readonly report: Report
  /** True when a syntax error may have swallowed settings, so that their absence says nothing. */
  readonly damaged?: boolean
}

/**
 * Everything in agent.acl that is known but has no effect in this version, and so gets a warning.
 * It goes by the block that holds the name.
 * To bring a setting to life, read it and take it off this list.
 */
const INACTIVE: Readonly<Record<string, readonly string[]>> = {
  scripts: ['limits'],
  mcp_servers: ['oauth'],
}

/** Reports a block or attribute that nothing reads. */
export function reportUnread(key: string, known: Iterable<string>, origin: Origin): void {
  const { kind, report } = origin
  const params = { key }
  const inactive = INACTIVE[kind] ?? []
  if (inactive.includes(key)) return report.warn(origin, { code: 'setting.inactive', params })

  const suggestion = nearest(key, [...known, ...inactive])
  if (isNearPermissions(key)) {
    return report.refuse(origin, { code: 'setting.near-permissions', params, suggestion })
  }
  report.warn(origin, { code: 'setting.unknown', params, suggestion })
}

/** Such a name is an error, since a rule that is ignored leaves a tool open to everyone. */
export function isNearPermissions(key: string): boolean {
  return nearest(key, ['permissions']) !== undefined
}
