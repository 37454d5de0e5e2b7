import type { AgentPlugin, ChannelScope, YesImBot } from '@agentdir/host-api'
import type { Awaitable, Bot, Context } from 'koishi'
import { type Channel, channelKey } from '../kernel/koishi/channel'
import { channelOf } from '../kernel/koishi/session'
import type { Engine } from '../kernel/kernel'
import { createAgentPlugin } from './agent-plugin'
import { createGuardPlugin } from './guard'
import { linkOf } from './link'
import { ModelSwitch } from './model'
import { channelOfScope } from './records'
import { Seat } from './seat'

type Join = (channel: Channel, scope: ChannelScope, agent: string) => Awaitable<AgentPlugin>

interface Claim {
  channel: Channel
  agent?: string
}

/** Keeps one ChannelPlugin registered for each agent that can serve, and the guard for them all. */
export function offerAgents(ctx: Context, service: YesImBot, engine: Engine): void {
  const link = linkOf(ctx)
  const registered = new Map<string, () => void>()
  const claims = new WeakMap<ChannelScope, Claim>()

  /** Settled once for all plugins that are asked about a scope, or a rebind could seat two agents. */
  async function claimOn(scope: ChannelScope, bot: Bot): Promise<Claim> {
    const settled = claims.get(scope)
    if (settled) return settled
    const channel = await completeChannel(ctx, engine, scope, bot)
    const claim = { channel, agent: agentToJoin(service, engine, channel) }
    claims.set(scope, claim)
    return claim
  }

  /** A ChannelPlugin that joins the channels whose agent `wants` accepts. */
  function offer(wants: (agent: string) => boolean, join: Join): () => void {
    return service.agent.use({
      // A throw here would kill the channel for every plugin.
      async setup(scope, bot) {
        try {
          const { channel, agent } = await claimOn(scope, bot)
          return agent !== undefined && wants(agent) ? await join(channel, scope, agent) : null
        } catch (error) {
          engine.report(`cannot join ${scope.channelId}`, error)
          return null
        }
      },
    })
  }

  const takeSeat: Join = async (channel, scope, agent) => {
    const resources = await service.resource.get(scope)
    const model = new ModelSwitch(service.model, scope)
    const owner = service.agent.refresh && agent
    const seat = new Seat(link, channel, resources, model, service.features, owner)
    seat.lostWill =
      !link.willed.delete(channelKey(channel)) && engine.arrivals.in(channel).length === 0
    return createAgentPlugin(seat, agent)
  }

  function update(): void {
    const serving = engine.agents.snapshots().map(({ name }) => name)
    const names = new Set([...serving, ...(service.agent.refresh ? [] : engine.bindings.agents())])
    for (const [name, dispose] of registered) {
      if (!names.has(name) && registered.delete(name)) dispose()
    }
    for (const name of names) {
      if (!registered.has(name))
        registered.set(
          name,
          offer((agent) => agent === name, takeSeat),
        )
    }
  }

  function mayHaveChanged(scope: ChannelScope): boolean {
    const seat = link.seats.get(channelKey(channelOfScope(scope)))
    return !seat || seat.agent !== engine.agentFor(seat.channel)?.name
  }

  update()
  ctx.effect(() =>
    offer(
      () => true,
      (channel) => createGuardPlugin(link, channelKey(channel)),
    ),
  )
  ctx.on('agentdir/agent-updated', update)
  ctx.on('agentdir/bindings-updated', () => service.agent.refresh?.(mayHaveChanged))
  ctx.on('dispose', () => registered.forEach((dispose) => dispose()))
}

/** Where a host sets a channel up only once, we join also for an agent that is yet to be mended. */
export function agentToJoin(
  service: YesImBot,
  engine: Engine,
  channel: Channel,
): string | undefined {
  return service.agent.refresh ? engine.agentFor(channel)?.name : engine.bindingOf(channel)?.agent
}

/** A scope may lack the guild. The message at hand has it; failing that, Koishi's own table. */
async function completeChannel(
  ctx: Context,
  { arrivals, threads }: Engine,
  scope: ChannelScope,
  bot: Bot,
): Promise<Channel> {
  const channel = channelOfScope(scope, bot.selfId)
  const [session] = arrivals.in(channel)
  if (session) return threads.withParent({ ...channelOf(session), selfId: bot.selfId })
  if (channel.direct) return channel

  await threads.lookUp(bot, channel)
  const row = await ctx.database.getChannel(channel.platform, channel.channelId, ['guildId'])
  return threads.withParent({ ...channel, guildId: channel.guildId ?? (row?.guildId || undefined) })
}
