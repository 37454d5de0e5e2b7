import type { Snapshot } from '../agents/snapshot'
import type { KnownChannel } from '../bindings/known'
import { kernelText } from '../locales'
import type { Host, HostLimit } from '../turn/host'

/** Something that the present host cannot do, in plain words. */
export interface DescribedLimit {
  limit: HostLimit
  text: string
}

/** A limit that affects an agent. */
export interface AgentLimit extends DescribedLimit {
  /** Where it has shown. Empty for one that holds wherever the agent serves. */
  channels: KnownChannel[]
}

const text = kernelText('agentdir.limits')

export function describeLimit(limit: HostLimit, locale: string): DescribedLimit {
  return { limit, text: text(locale, limit) }
}

export function limitsOf(
  host: Host,
  agent: Snapshot,
  served: KnownChannel[],
  locale: string,
): AgentLimit[] {
  const general = host.limitsFor(agent)
  const found = new Map(general.map((limit) => [limit, [] as KnownChannel[]]))
  for (const known of served) {
    for (const limit of host.limitsIn(known.channel)) {
      if (!general.includes(limit)) found.set(limit, [...(found.get(limit) ?? []), known])
    }
  }
  return [...found].map(([limit, channels]) => ({ ...describeLimit(limit, locale), channels }))
}
