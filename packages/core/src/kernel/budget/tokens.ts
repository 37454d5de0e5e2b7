import type { Tokens } from '../ledger/records'
import { costAt, type Price, sumCosts } from './money'

/** Providers bill cached input at a tenth to a half of the price. */
const CACHED_WEIGHT = 0.25

/** What a provider reported for one step. `input` includes `cached` and `cacheWrite`. */
export interface Usage {
  input?: number
  cached?: number
  cacheWrite?: number
  output?: number
  pictures?: number
  price?: Price
  /** Set if the host had to guess the figures. */
  estimated?: boolean
}

export const NO_TOKENS: Tokens = Object.freeze({
  input: 0,
  cached: 0,
  output: 0,
  charged: 0,
  estimated: false,
})

/** What one step counts for. `estimate` is called only if the provider left something out. */
export function countTokens(
  usage: Usage,
  estimate: () => { input: number; output: number },
): Tokens {
  // No request is empty, so an input of zero is a gateway's way of not telling.
  let input = figure(usage.input) || undefined
  let output = figure(usage.output)
  if (!input && !output) output = undefined

  const estimated = Boolean(usage.estimated) || input === undefined || output === undefined
  if (input === undefined || output === undefined) {
    const guess = estimate()
    input ??= guess.input
    output ??= guess.output
  }
  const cached = Math.min(figure(usage.cached) ?? 0, input)
  const cacheWrite = Math.min(figure(usage.cacheWrite) ?? 0, input - cached)
  const { price, pictures } = usage
  const cost = price && costAt(price, { input, cached, cacheWrite, output, pictures })
  const charged = Math.ceil(input - cached + cached * CACHED_WEIGHT + output)
  return { input, cached, output, charged, estimated, ...(cost && { cost }) }
}

export function addTokens(a: Tokens, b: Tokens): Tokens {
  const cost = sumCosts([a, b].filter(({ charged }) => charged > 0).map((it) => it.cost))
  return {
    input: a.input + b.input,
    cached: a.cached + b.cached,
    output: a.output + b.output,
    charged: a.charged + b.charged,
    estimated: a.estimated || b.estimated,
    ...(cost && { cost }),
  }
}

function figure(value: number | undefined): number | undefined {
  return value !== undefined && Number.isFinite(value) && value >= 0 ? value : undefined
}
