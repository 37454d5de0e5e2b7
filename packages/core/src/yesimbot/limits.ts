import type { YesImBot } from '@agentdir/host-api'
import type { Snapshot } from '../kernel/agents/snapshot'
import type { Kernel } from '../kernel/kernel'
import { type Channel, channelKey } from '../kernel/koishi/channel'
import type { HostLimit } from '../kernel/turn/host'
import { findImageModel } from './drawing'
import type { HostLink } from './host-link'
import { findModel, pricesFor, takesTools } from './model'

/** Some limits show only once the host has set the channel up. */
export function findLimits(
  service: YesImBot | undefined,
  link: HostLink,
  channel: Channel,
): HostLimit[] {
  if (!service) return ['no-host']
  const key = channelKey(channel)
  const hosted = link.channels.get(key)
  const agent = link.kernel?.bindings.agentFor(channel)
  const holdsOther = hosted?.frozen && hosted.prompt.agent !== agent?.name
  // Where the host sets channels up anew, a runtime without an agent is about to go.
  const keepsOurWill = hosted?.hasOurWill && !service.agent.refresh
  if (!agent) return limitsAmong({ 'former-persona': holdsOther, 'former-will': keepsOurWill })

  return limitsAmong({
    'not-joined': link.missed.has(key),
    'maybe-not-joined': link.cameLate && !hosted && !link.missed.has(key) && !service.agent.refresh,
    'former-persona': holdsOther,
    ...generalFindings(service, link, agent),
    'frozen-prompt': hosted?.frozen,
    'fixed-model': agent.model && hosted?.runtime && !hosted.runtime.setModel,
    'no-images': hosted && !hosted.hasImageInput,
    'no-interrupt': hosted?.runtime && !hosted.runtime.interrupt,
    'other-will': hosted?.hasOtherWill,
  })
}

/** The limits that need no channel to show. */
export function findAgentLimits(
  service: YesImBot | undefined,
  link: HostLink,
  agent: Snapshot,
): HostLimit[] {
  return service ? limitsAmong(generalFindings(service, link, agent)) : ['no-host']
}

type Findings = Partial<Record<HostLimit, unknown>>

function generalFindings(service: YesImBot, link: HostLink, agent: Snapshot): Findings {
  const { judge } = agent.will
  const own = pricesFor(service, agent)
  const painter = agent.draw && findImageModel(service)
  const prices = own && [
    ...own,
    ...(judge ? [pricesFor(service, { model: judge })?.[0]] : []),
    ...(painter ? [painter.price] : []),
  ]
  const escapesCaps = link.kernel?.spend.escapesCaps(agent, prices ?? [undefined])
  return {
    'host-persona': !service.features?.noPersona,
    'shared-history': !service.features?.sessionKeys,
    'no-model-care': !service.model.checks,
    'basic-reading': !service.features?.readsPlatforms,
    'own-pace': !service.features?.delivers && (agent.replies.bubbles || agent.stickers),
    'unknown-model': agent.model && !findModel(service.model, agent.model),
    'no-judge': judge && !service.model.ask,
    'no-screening':
      !service.model.ask &&
      agent.events.some(({ name, prompt }) => name === 'join-request' && prompt),
    'unknown-judge': judge && service.model.ask && !findModel(service.model, judge),
    'no-embedding':
      !service.model.getDefaultEmbeddingModelId &&
      agent.files.some(({ path }) => path.startsWith('knowledge/')),
    'no-image-model': agent.draw && !painter,
    'no-tools': !takesTools(service.model, agent.model),
    'no-prices': escapesCaps && !prices,
    'uncapped-model': escapesCaps && prices,
  }
}

function limitsAmong(found: Findings): HostLimit[] {
  return (Object.keys(found) as HostLimit[]).filter((limit) => found[limit])
}

/** Logs each limit once for an agent; those that are a channel's own, once for the channel. */
export function createLimitReporter(
  kernel: Kernel,
): (channel: Channel, limits: HostLimit[]) => void {
  const { log } = kernel
  const reported = new Set<string>()
  return (channel, limits) => {
    const agent = kernel.bindings.agentFor(channel)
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
