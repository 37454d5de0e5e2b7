import type { Context } from 'koishi'
import type { Kernel } from '../kernel/kernel'
import { channelKey } from '../kernel/koishi/channel'
import type { Host, HostNeeds } from '../kernel/turn/host'
import { agentToJoin, offerAgents } from './channel-plugin'
import { followSending } from './deliveries'
import { draw } from './drawing'
import { embedderOf } from './embedding'
import { talkShownIn } from './history'
import { linkOf, serviceOf } from './host-link'
import { followHost } from './inputs'
import { findAgentLimits, findLimits } from './limits'
import { perform, say } from './messenger'
import { ask, fullNameOf, pricesFor } from './model'
import { stateOf } from './state'
import { createWillPlugin } from './will'

/** A plugin that is back within this time was reloaded, and missed no message. */
const RELOAD_MS = 1000

/** Whichever host provides `yesimbot` at the time, in core's own words. */
export function createHost(ctx: Context, needs: HostNeeds): Host {
  const link = linkOf(ctx)
  link.cameLate ||= serviceOf(ctx) !== undefined && Date.now() - (link.leftAt ?? 0) > RELOAD_MS
  ctx.on('dispose', () => void (link.leftAt = Date.now()))
  return {
    say: (speech) => say(ctx, needs, speech),
    perform: (channel, task) => perform(ctx, needs, channel, task),
    ask: (question) => ask(serviceOf(ctx), question),
    embedder: () => embedderOf(serviceOf(ctx)),
    draw: (drawing) => draw(serviceOf(ctx), drawing),
    stillSending: () => [...link.channels.values()].flatMap(({ replies }) => replies.turns),
    openStored: async (channel, address) =>
      (await link.channels.get(channelKey(channel))?.resources.open(address))?.bytes,
    async openAsset(channel, address) {
      const resources =
        link.channels.get(channelKey(channel))?.resources ??
        (await serviceOf(ctx)?.resource?.get({
          ...channel,
          type: channel.direct ? 'direct' : 'shared',
        }))
      return (await resources?.open(address))?.bytes
    },
    talkShownIn({ id, channel }) {
      const running = link.channels.get(channelKey(channel))?.running
      return running?.turn?.id === id ? talkShownIn(running) : undefined
    },
    limitsIn: (channel) => findLimits(serviceOf(ctx), link, channel),
    limitsFor: (agent) => findAgentLimits(serviceOf(ctx), link, agent),
    priceFor: (agent) => pricesFor(serviceOf(ctx), agent)?.[0],
    fullNameOf: (model) => fullNameOf(serviceOf(ctx), model),
    state: () => stateOf(ctx),
    privateHosts: () => serviceOf(ctx)?.features?.privateHosts,
    retentionDays: () => serviceOf(ctx)?.features?.retentionDays,
    models: () => serviceOf(ctx)?.model.checks,
    answersWithoutCore() {
      const service = serviceOf(ctx)
      // A host with a persona of its own needs no plugin to answer.
      return service !== undefined && !service.features?.noPersona
    },
  }
}

/** Offers the agents to whichever host provides `yesimbot`, for as long as it does. */
export function connectToHost(parent: Context, kernel: Kernel): void {
  const link = linkOf(parent)
  link.kernel = kernel
  parent.on('dispose', () => void (link.kernel = undefined))

  parent.inject(['yesimbot'], (ctx) => {
    const service = serviceOf(ctx)
    if (!service) return
    offerAgents(ctx, service, kernel)
    ctx.effect(() =>
      service.agent.will(
        createWillPlugin(
          service,
          link,
          (channel) => agentToJoin(service, kernel, channel) !== undefined,
        ),
      ),
    )
    followHost(ctx, service, kernel)
    followSending(ctx)
    const { checks } = service.model
    const announce = (): void => ctx.emit('agentdir/changed', 'host')
    if (checks) ctx.effect(() => checks.watch(announce))
    announce()
    // When it is the host that goes, its runtimes go with it.
    ctx.on('dispose', () => {
      if (kernel.lifetime.aborted) return
      link.incoming.noteReload()
      for (const hosted of link.channels.values()) hosted.hostHasGone = true
      link.missed.clear()
      link.cameLate = false
      parent.emit('agentdir/changed', 'host')
    })
  })
}
