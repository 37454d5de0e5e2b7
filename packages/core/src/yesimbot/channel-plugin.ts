import type { AgentPlugin, ChannelScope, YesImBot } from '@agentdir/host-api'
import type { Awaitable, Bot, Context } from 'koishi'
import type { Kernel } from '../kernel/kernel'
import { type Channel, channelKey, channelOf } from '../kernel/koishi/channel'
import { createAgentPlugin } from './agent-plugin'
import { createGuardPlugin } from './guard'
import { HostChannel } from './host-channel'
import { linkOf } from './host-link'
import { ModelSwitch } from './model'
import { channelOfScope } from './records'

type Join = (channel: Channel, scope: ChannelScope, agent: string) => Awaitable<AgentPlugin>

interface Assignment {
  channel: Channel
  agent?: string
}

/** Keeps one ChannelPlugin registered for each agent that can serve, and the guard for them all. */
export function offerAgents(ctx: Context, service: YesImBot, kernel: Kernel): void {
  const link = linkOf(ctx)
  const registered = new Map<string, () => void>()
  const assignments = new WeakMap<ChannelScope, Assignment>()

  /** Settled once for all plugins that are asked about a scope, or a rebind could join two agents. */
  async function assign(scope: ChannelScope, bot: Bot): Promise<Assignment> {
    const settled = assignments.get(scope)
    if (settled) return settled
    const channel = await completeChannel(ctx, kernel, scope, bot)
    const assignment = { channel, agent: agentToJoin(service, kernel, channel) }
    assignments.set(scope, assignment)
    return assignment
  }

  /** A ChannelPlugin that joins the channels whose agent `wants` accepts. */
  function offer(wants: (agent: string) => boolean, join: Join): () => void {
    return service.agent.use({
      // A throw here would kill the channel for every plugin.
      async setup(scope, bot) {
        try {
          const { channel, agent } = await assign(scope, bot)
          return agent !== undefined && wants(agent) ? await join(channel, scope, agent) : null
        } catch (error) {
          kernel.log.report(`cannot join ${scope.channelId}`, error)
          return null
        }
      },
    })
  }

  const joinRuntime: Join = async (channel, scope, agent) => {
    const resources = await service.resource.get(scope)
    const model = new ModelSwitch(service.model, scope)
    const owner = service.agent.refresh && agent
    const hosted = new HostChannel(link, channel, resources, model, service.features, owner)
    hosted.lostWill =
      !link.willed.delete(channelKey(channel)) && link.incoming.in(channel).length === 0
    return createAgentPlugin(link, hosted, agent)
  }

  function update(): void {
    const serving = kernel.agents.snapshots().map(({ name }) => name)
    const names = new Set([...serving, ...(service.agent.refresh ? [] : kernel.bindings.names())])
    for (const [name, dispose] of registered) {
      if (!names.has(name) && registered.delete(name)) dispose()
    }
    for (const name of names) {
      if (!registered.has(name))
        registered.set(
          name,
          offer((agent) => agent === name, joinRuntime),
        )
    }
  }

  function mayHaveChanged(scope: ChannelScope): boolean {
    const hosted = link.channels.get(channelKey(channelOfScope(scope)))
    return !hosted || hosted.agent !== kernel.bindings.agentFor(hosted.channel)?.name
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
  kernel: Kernel,
  channel: Channel,
): string | undefined {
  return service.agent.refresh
    ? kernel.bindings.agentFor(channel)?.name
    : kernel.bindings.find(channel)?.agent
}

/** A scope may lack the guild. The message at hand has it; failing that, Koishi's own table. */
async function completeChannel(
  ctx: Context,
  { threads }: Kernel,
  scope: ChannelScope,
  bot: Bot,
): Promise<Channel> {
  const channel = channelOfScope(scope, bot.selfId)
  const [session] = linkOf(ctx).incoming.in(channel)
  if (session) return threads.withParent({ ...channelOf(session), selfId: bot.selfId })
  if (channel.direct) return channel

  await threads.lookUp(bot, channel)
  const row = await ctx.database.getChannel(channel.platform, channel.channelId, ['guildId'])
  return threads.withParent({ ...channel, guildId: channel.guildId ?? (row?.guildId || undefined) })
}
