import type { YesImBot } from '@agentdir/host-api'
import type { Snapshot } from '../kernel/agents/snapshot'
import { type Channel, channelKey } from '../kernel/koishi/channel'
import type { Engine } from '../kernel/kernel'
import type { HostLimit } from '../kernel/turn/host'
import type { Link } from './link'
import { findModel } from './model'

/** Some limits show only once the host has set the channel up. */
export function findLimits(
  service: YesImBot | undefined,
  link: Link,
  channel: Channel,
): HostLimit[] {
  if (!service) return ['no-host']
  const key = channelKey(channel)
  const seat = link.seats.get(key)
  const agent = link.engine?.agentFor(channel)
  const holdsOther = seat?.frozen && seat.told.agent !== agent?.name
  // Where the host sets channels up anew, a seat without an agent is about to go.
  const keepsOurWill = seat?.hasOurWill && !service.agent.refresh
  if (!agent) return those({ 'former-persona': holdsOther, 'former-will': keepsOurWill })

  return those({
    'not-joined': link.missed.has(key),
    'maybe-not-joined': link.cameLate && !seat && !link.missed.has(key) && !service.agent.refresh,
    'former-persona': holdsOther,
    ...general(service, agent),
    'frozen-prompt': seat?.frozen,
    'fixed-model': agent.model && seat?.runtime && !seat.runtime.setModel,
    'no-images': seat && !seat.hasImageInput,
    'no-interrupt': seat?.runtime && !seat.runtime.interrupt,
    'other-will': seat?.hasOtherWill,
  })
}

/** The limits that need no channel to show. */
export function findAgentLimits(service: YesImBot | undefined, agent: Snapshot): HostLimit[] {
  return service ? those(general(service, agent)) : ['no-host']
}

type Findings = Partial<Record<HostLimit, unknown>>

function general(service: YesImBot, agent: Snapshot): Findings {
  return {
    'host-persona': !service.features?.noPersona,
    'shared-history': !service.features?.sessionKeys,
    'unknown-model': agent.model && !findModel(service.model, agent.model),
  }
}

function those(found: Findings): HostLimit[] {
  return (Object.keys(found) as HostLimit[]).filter((limit) => found[limit])
}

/** Logs each limit once for an agent; those that are a channel's own, once for the channel. */
export function createLimitReporter(
  engine: Engine,
): (channel: Channel, limits: HostLimit[]) => void {
  const { log } = engine.services
  const reported = new Set<string>()
  return (channel, limits) => {
    const agent = engine.agentFor(channel)
    for (const limit of agent ? limits : []) {
      const isLocal = limit === 'not-joined' || limit === 'other-will'
      const subject = isLocal ? `${agent?.name} (${channelKey(channel)})` : agent?.name
      const id = JSON.stringify([subject, limit, limit === 'unknown-model' && agent?.model])
      if (reported.has(id)) continue
      reported.add(id)
      log.warn('limit', { subject, limit, text: log.text(`limits.${limit}`) })
    }
  }
}
