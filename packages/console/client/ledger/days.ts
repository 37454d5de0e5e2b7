import { currentLocale } from '../shared/call'

/** A `YYYY-MM-DD` as "Mar 4". It is a date and no moment, so the browser's zone must not shift it. */
export function formatDay(day: string): string {
  const options = { month: 'short', day: 'numeric', timeZone: 'UTC' } as const
  return new Date(day).toLocaleDateString(currentLocale(), options)
}
