import { formatTime } from '../shared/format'

/** With its zone, and with its year unless that is this one. */
export function formatInZone(at: number, timeZone: string): string {
  const yearOf = (time: number): string =>
    new Date(time).toLocaleString('en-US', { year: 'numeric', timeZone })
  const zone = yearOf(at) === yearOf(Date.now()) ? timeZone : `${yearOf(at)}, ${timeZone}`
  return `${formatTime(at, timeZone)} (${zone})`
}
