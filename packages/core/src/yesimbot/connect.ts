import type { Context } from 'koishi'
import type { Engine } from '../kernel/kernel'
import type { Host } from '../kernel/turn/host'
import { agentToJoin, offerAgents } from './channel-plugin'
import { followHost } from './inputs'
import { findAgentLimits, findLimits } from './limits'
import { linkOf, serviceOf } from './link'
import { perform } from './perform'
import { say } from './say'
import { stateOf } from './state'
import { createWillPlugin } from './will'

/** A plugin that is back within this time was reloaded, and missed no message. */
const RELOAD_MS = 1000

/** Whichever host provides `yesimbot` at the time, in core's own words. */
export function createHost(ctx: Context, engine: Engine): Host {
  const link = linkOf(ctx)
  link.cameLate ||= serviceOf(ctx) !== undefined && Date.now() - (link.leftAt ?? 0) > RELOAD_MS
  ctx.on('dispose', () => void (link.leftAt = Date.now()))
  return {
    say: (speech) => say(ctx, engine, speech),
    perform: (channel, task) => perform(ctx, engine, channel, task),
    limitsIn: (channel) => findLimits(serviceOf(ctx), link, channel),
    limitsFor: (agent) => findAgentLimits(serviceOf(ctx), agent),
    state: () => stateOf(ctx),
    privateHosts: () => serviceOf(ctx)?.features?.privateHosts,
    answersWithoutCore() {
      const service = serviceOf(ctx)
      // A host with a persona of its own needs no plugin to answer.
      return service !== undefined && !service.features?.noPersona
    },
  }
}

/** Offers the agents to whichever host provides `yesimbot`, for as long as it does. */
export function connectToHost(parent: Context, engine: Engine): void {
  const link = linkOf(parent)
  link.engine = engine
  parent.on('dispose', () => void (link.engine = undefined))

  parent.inject(['yesimbot'], (ctx) => {
    const service = serviceOf(ctx)
    if (!service) return
    offerAgents(ctx, service, engine)
    ctx.effect(() =>
      service.agent.will(
        createWillPlugin(link, (channel) => agentToJoin(service, engine, channel) !== undefined),
      ),
    )
    followHost(ctx, service, engine)
    ctx.emit('agentdir/changed', 'host')
    // When it is the host that goes, its runtimes go with it.
    ctx.on('dispose', () => {
      if (engine.stopped) return
      engine.arrivals.noteReload()
      for (const seat of link.seats.values()) seat.hostHasGone = true
      link.missed.clear()
      link.cameLate = false
      parent.emit('agentdir/changed', 'host')
    })
  })
}
