import type { WillEngine } from '@agentdir/host-api'
import type { Session } from 'koishi'
import { addressesBot } from '../chat/inputs'
import { runHook } from '../errors'
import type { Host, Registered } from '../host'
import type { Scope } from '../scope'

const whenAddressed: WillEngine = {
  decide: (input) =>
    input.type === 'yesimbot.message' && addressesBot(input) ? 'trigger' : 'wait',
}

/** The engine of the first WillPlugin that matches, or one that answers when it is addressed. */
export async function chooseWill(
  host: Host,
  scope: Scope,
  session: Session,
): Promise<Registered<WillEngine>> {
  const candidates = [...host.willPlugins].sort((a, b) => a.plugin.priority - b.plugin.priority)
  for (const { plugin, name } of candidates) {
    const matches = (): unknown => plugin.match(session) || plugin.matchContext?.(scope)
    if (!(await runHook(name, 'match', matches))) continue
    return { plugin: await runHook(name, 'setup', () => plugin.setup(scope)), name }
  }
  return { plugin: whenAddressed, name: 'agentdir-host' }
}
