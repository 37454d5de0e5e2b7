import type { Cost, Money } from '../ledger/records'

/** Of one model, for a million tokens. Without a price of its own, any input costs `input`. */
export interface Price {
  currency: string
  input: number
  cached?: number
  cacheWrite?: number
  output: number
  /** For each picture that it makes, beside its tokens. */
  picture?: number
}

/** `input` includes `cached` and `cacheWrite`. */
type Counts = { input: number } & Partial<
  Record<'cached' | 'cacheWrite' | 'output' | 'pictures', number>
>

const MILLION = 1e6
const BILLION = 1e9

/** Money is added, stored and compared in whole billionths, so that no sum drifts. */
export function toBillionths(amount: number): number {
  return Math.round(amount * BILLION)
}

export function fromBillionths(billionths: number): number {
  return Math.round(billionths) / BILLION
}

export function costAt(price: Price, counts: Counts): Cost {
  const { input, cached = 0, cacheWrite = 0, output = 0, pictures = 0 } = counts
  const perMillion =
    (input - cached - cacheWrite) * price.input +
    cached * (price.cached ?? price.input) +
    cacheWrite * (price.cacheWrite ?? price.input) +
    output * price.output +
    pictures * (price.picture ?? 0) * MILLION
  const amount = fromBillionths(perMillion * (BILLION / MILLION))
  return { amounts: { [price.currency]: amount }, partial: false }
}

/** The sum, divided by `count` for a mean. Nothing if none of the costs is known. */
export function sumCosts(costs: (Cost | undefined)[], count = 1): Cost | undefined {
  if (!costs.some(Boolean)) return undefined
  const sums = new Map<string, number>()
  for (const [currency, amount] of costs.flatMap((cost) => Object.entries(cost?.amounts ?? {}))) {
    sums.set(currency, (sums.get(currency) ?? 0) + toBillionths(amount))
  }
  const amounts: Money = {}
  for (const [currency, sum] of sums) amounts[currency] = fromBillionths(sum / count)
  return { amounts, partial: costs.some((cost) => !cost || cost.partial) }
}
