export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

const UNITS = [
  { ms: SECOND, names: ['s', 'sec', 'secs', 'second', 'seconds', '秒', '秒钟'] },
  { ms: MINUTE, names: ['m', 'min', 'mins', 'minute', 'minutes', '分', '分钟'] },
  { ms: HOUR, names: ['h', 'hr', 'hrs', 'hour', 'hours', '时', '小时', '个小时'] },
  { ms: DAY, names: ['d', 'day', 'days', '天'] },
]
const BARE_NUMBER = /^\d+(\.\d+)?$/
const TERM = /(\d+(?:\.\d+)?)\s*(\p{L}+)\s*/guy

/** The milliseconds in `30s`, `1h30m` or `5分钟`, or undefined. A bare number is seconds. */
export function parseDuration(text: string): number | undefined {
  const plain = text.normalize('NFKC').trim().toLowerCase()
  const spelled = BARE_NUMBER.test(plain) ? `${plain}s` : plain
  const terms = [...spelled.matchAll(TERM)]
  if (!spelled || terms.map(([term]) => term).join('') !== spelled) return undefined

  let total = 0
  for (const [, amount, name = ''] of terms) {
    const unit = UNITS.find(({ names }) => names.includes(name))
    if (!unit) return undefined
    total += Math.round(Number(amount) * unit.ms)
  }
  return Number.isSafeInteger(total) ? total : undefined
}
