import type { Price, Usage } from '@agentdir/host-api'
import type { Logger } from 'koishi'
import type { ModelConfig } from '../config'

/** Half a price is none: it would make the model look cheaper than it is. */
export function priceIn(own: ModelConfig | undefined, logger: Logger): Price | undefined {
  const { currency, input, output, cached, cacheWrite, picture } = own?.price ?? {}
  if (currency && typeof picture === 'number') {
    return { currency, input: input ?? 0, output: output ?? 0, picture }
  }
  if (currency && typeof input === 'number' && typeof output === 'number') {
    return { currency, input, output, cached, cacheWrite }
  }
  if (Object.keys(own?.price ?? {}).length > 0) {
    logger.warn(
      'the price of "%s" is not used: it needs currency, input and output, or currency and picture',
      own?.model,
    )
  }
  return undefined
}

/** The price goes with each call's usage, since the next call may go to another model. */
export function withPrice(usage: Usage, price: Price | undefined): Usage {
  return price ? { ...usage, price } : usage
}
