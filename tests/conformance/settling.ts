import { holdTimers } from '../support/clock'
import type { startSuite } from '../support/suite'
import { GROUP } from './on-each-host'

/** No other timer has this length. */
export const SETTLE_MS = 7777
export const SETTLE = `settle = "${SETTLE_MS / 1000}s"`

/** An agent with `settle`, whose waits last until `settle()` is called. */
export async function startSettling(start: typeof startSuite, acl = `will { ${SETTLE} }`) {
  const config = { rateLimit: { messages: 2 } }
  const suite = await start({ agents: { gm: { 'agent.acl': acl } }, config })
  suite.model.otherwise(() => `Reply ${suite.model.requests.length}.`)
  const write = (userId: string, text: string, messageId?: string) =>
    suite.ask(text, { ...GROUP, userId, messageId })
  return { ...suite, write, settle: holdTimers(SETTLE_MS) }
}
