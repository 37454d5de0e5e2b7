import type { Channel } from 'koishi-plugin-agentdir'
import { currentLocale } from './call'

export function formatNumber(value: number): string {
  return value.toLocaleString(currentLocale())
}

/** Such as "1.2M" or "120万". */
export function formatCompact(value: number): string {
  return value.toLocaleString(currentLocale(), { notation: 'compact', maximumFractionDigits: 1 })
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`
}

/** In the browser's time zone, unless one is given. */
export function formatTime(at: number, timeZone?: string): string {
  return new Date(at).toLocaleString(currentLocale(), {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZone,
  })
}

export function formatChannel({ platform, channelId }: Channel): string {
  // The sandbox ends its platform's name with a random id for the browser.
  return `${platform.replace(/^sandbox:.*/, 'sandbox')} · ${channelId}`
}
