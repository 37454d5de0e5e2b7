import type { Channel, Cost } from 'koishi-plugin-agentdir'
import { currentLocale } from './texts'

export function formatNumber(value: number): string {
  return value.toLocaleString(currentLocale())
}

/** Such as "1.2M" or "120万". */
export function formatCompact(value: number): string {
  return value.toLocaleString(currentLocale(), { notation: 'compact', maximumFractionDigits: 1 })
}

/** Small amounts keep three digits, since one call often costs less than a cent. */
export function formatAmount(amount: number, currency: string): string {
  const digits =
    amount < 1
      ? { maximumSignificantDigits: 3 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 }
  return `${amount.toLocaleString(currentLocale(), digits)} ${currency}`
}

/** Such as "0.12 CNY + 0.003 USD". A last "+ ?" stands for calls that had no price. */
export function formatCost({ amounts, partial }: Cost): string {
  const terms = Object.entries(amounts).map(([currency, amount]) => formatAmount(amount, currency))
  return [...terms, ...(partial ? ['?'] : [])].join(' + ')
}

export function markEstimate(figure: string, isEstimate: boolean | undefined): string {
  return isEstimate ? `≈ ${figure}` : figure
}

export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`
  const [amount, unit] = bytes < 1024 ** 2 ? [bytes / 1024, 'KiB'] : [bytes / 1024 ** 2, 'MiB']
  return `${amount.toLocaleString(currentLocale(), { maximumFractionDigits: 1 })} ${unit}`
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

/** A `YYYY-MM-DD` as "Mar 4". It is a date and no moment, so the browser's zone must not shift it. */
export function formatDay(day: string): string {
  const options = { month: 'short', day: 'numeric', timeZone: 'UTC' } as const
  return new Date(day).toLocaleDateString(currentLocale(), options)
}

/** With its zone, and with its year unless that is this one. */
export function formatInZone(at: number, timeZone: string): string {
  const yearOf = (time: number): string =>
    new Date(time).toLocaleString('en-US', { year: 'numeric', timeZone })
  const zone = yearOf(at) === yearOf(Date.now()) ? timeZone : `${yearOf(at)}, ${timeZone}`
  return `${formatTime(at, timeZone)} (${zone})`
}

export function formatChannel({ platform, channelId }: Channel): string {
  // The sandbox ends its platform's name with a random id for the browser.
  return `${platform.replace(/^sandbox:.*/, 'sandbox')} · ${channelId}`
}

export function browserZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone
}
