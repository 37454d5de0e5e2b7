import { Time } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import type { Channel } from '../../kernel/koishi/channel'
import type { HostState } from '../../kernel/turn/host'

/** What a new bot goes through, in order. */
export type SetupStep = 'model' | 'agent' | 'binding' | 'hello'

/** How far the bot is set up. */
export interface Setup {
  done: Record<SetupStep, boolean>
  host: HostState
  /** The agent that the rules give to a new direct chat in the console's sandbox. */
  sandboxAgent?: string
}

export type SetupParts = Pick<Kernel, 'now' | 'agents' | 'bindings' | 'visits' | 'host' | 'ledger'>

const SANDBOX: Channel = { platform: 'sandbox', channelId: '@', selfId: 'koishi', direct: true }

/** Gives a way to ask how far the bot is set up. */
export function followSetup(kernel: SetupParts): () => Promise<Setup> {
  const { agents, bindings } = kernel
  let hello = false

  return async () => {
    hello ||= await hasAnswered(kernel)
    const host = kernel.host.state()
    const done = {
      model: host.model?.isKnown ?? false,
      agent: agents.snapshots().length > 0,
      binding: [...bindings.names()].some((name) => agents.get(name)?.snapshot),
      hello,
    }
    return { done, host, sandboxAgent: bindings.agentFor(SANDBOX)?.name }
  }
}

/** A hello that fails, as over a wrong API key, does not count. */
async function hasAnswered({ visits, ledger, now }: SetupParts): Promise<boolean> {
  const spoken = (await visits.all()).filter((visit) => visit.spoken)
  if (spoken.length === 0) return false
  // The ledger forgets, and a bot that has long been in use is not new for having been idle.
  const since = now() - Time.day
  if (spoken.some((visit) => visit.since < since)) return true

  for await (const turn of ledger.read({ kind: 'turn', since })) {
    if (turn.kind === 'turn' && turn.origin === 'message' && turn.outcome === 'done') return true
  }
  return false
}
