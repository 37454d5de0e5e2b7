/** Making a format costs a hundred times more than using it. */
const formats = new Map<string, Intl.DateTimeFormat>()

function formatFor(timeZone: string): Intl.DateTimeFormat {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
  formats.set(timeZone, format)
  return format
}

/** Such as `2026-03-01T17:30+08:00`. The offset is that of its own day, so it never changes. */
export function isoMinute(timestamp: number, timeZone = 'UTC'): string | undefined {
  const clock = (time: number): string => new Date(time).toISOString().replace(/:[\d.]+Z$/, '')
  if (Number.isNaN(new Date(timestamp).getTime())) return undefined
  if (timeZone === 'UTC') return `${clock(timestamp)}Z`
  const offset = /[+-]\d\d:\d\d/.exec(formatFor(timeZone).format(timestamp))?.[0] ?? '+00:00'
  return clock(timestamp - Date.parse(`1970-01-01T00:00${offset}`)) + offset
}
