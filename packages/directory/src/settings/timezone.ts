import { nearest } from '../nearest'
import type { Section } from './section'

export const DEFAULT_TIMEZONE = 'UTC'

/** The section's `timezone`, an IANA name. */
export function readTimezone(section: Section): string | undefined {
  const zone = section.text('timezone')
  if (zone === undefined || isTimezone(zone)) return zone
  const suggestion = nearest(zone, Intl.supportedValuesOf('timeZone'))
  return section.refuse('timezone', { code: 'setting.timezone', params: { zone }, suggestion })
}

export function isTimezone(timeZone: string): boolean {
  // Intl takes CST for Chicago, where most of our authors mean China.
  if (!timeZone.includes('/') && !/^(UTC|GMT)$/i.test(timeZone)) return false
  try {
    new Intl.DateTimeFormat('en', { timeZone })
    return true
  } catch (error) {
    if (error instanceof RangeError) return false
    throw error
  }
}
