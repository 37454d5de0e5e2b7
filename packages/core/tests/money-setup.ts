import { startProvider, type StandIn } from '../../../tests/providers'
import { startSuite, type SuiteOptions } from '../../../tests/support/suite'

export const YUAN = { currency: 'CNY', input: 2, cached: 0.2, output: 8 }
export const DOLLARS = { currency: 'USD', input: 3, cached: 0.3, cacheWrite: 3.75, output: 15 }
/** Costs 0.1 CNY, which no binary fraction is. */
export const DIME = { text: 'Hello.', usage: { input: 30_000, cached: 0, output: 5000 } }
export const NOTICE = 'alice, you have used up your tokens for today. Commands still work.'
export const GROUP = { channelId: 'group' }
export const exactly = (amounts: object) => ({ amounts, partial: false })

export async function start(
  options: SuiteOptions<StandIn> & { acl?: string; price?: object } = {},
) {
  const { acl = '', price = YUAN, provider = await startProvider('compatible') } = options
  provider.otherwise(DIME)
  const hostConfig = { models: [{ model: provider.chatModel, price }], ...options.hostConfig }
  return startSuite({ ...options, agents: { aide: { 'agent.acl': acl } }, provider, hostConfig })
}
