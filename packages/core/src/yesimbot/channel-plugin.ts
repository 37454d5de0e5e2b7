import type { AgentPlugin, ChannelScope, YesImBot } from '@agentdir/host-api'
import type { Bot, Context } from 'koishi'
import type { Kernel } from '../kernel/kernel'
import { type Channel, channelKey, channelOf } from '../kernel/koishi/channel'
import { createAgentPlugin } from './agent-plugin'
import { createGuardPlugin } from './guard'
import { HostChannel } from './host-channel'
import { linkOf } from './host-link'
import { ModelSwitch } from './model'
import { channelOfScope } from './records'

interface Assignment {
  channel: Channel
  agent?: string
}

/** Keeps one ChannelPlugin registered for each agent that can serve, and the guard for them all. */
export function offerAgents(ctx: Context, service: YesImBot, kernel: Kernel): void {
  const link = linkOf(ctx)
  const registered = new Map<string, () => void>()
  const assignments = new WeakMap<ChannelScope, Assignment>()

  /** A ChannelPlugin whose `setup` never throws, which would kill the channel for every plugin. */
  function offer(join: (scope: ChannelScope, bot: Bot) => Promise<AgentPlugin | null>): () => void {
    return service.agent.use({
      setup: (scope, bot) =>
        join(scope, bot).catch((error) => {
          kernel.log.report(`cannot join ${scope.channelId}`, error)
          return null
        }),
    })
  }

  /**
   * The host asks the guard first. It settles the agent for all who are asked after it, or a rebind
   * could join two. It does so each time, since a host sets a channel up again with the same scope.
   */
  async function joinAsGuard(scope: ChannelScope, bot: Bot): Promise<AgentPlugin | null> {
    assignments.delete(scope)
    const channel = await completeChannel(ctx, kernel, scope, bot)
    const key = channelKey(channel)
    const agent = agentToJoin(service, kernel, channel)
    assignments.set(scope, { channel, agent })
    if (agent !== undefined) return createGuardPlugin(link, key)
    if (service.agent.refresh) return null
    // Only to learn when the runtime that has no agent is gone.
    return { name: 'agentdir-absent', stop: () => void link.missed.delete(key) }
  }

  async function joinAs(name: string, scope: ChannelScope): Promise<AgentPlugin | null> {
    const { channel, agent } = assignments.get(scope) ?? {}
    if (!channel || agent !== name) return null
    const resources = await service.resource.get(scope)
    const model = new ModelSwitch(service.model, scope)
    const owner = service.agent.refresh && name
    const hosted = new HostChannel(link, channel, resources, model, service.features, owner)
    // A command never reaches the host, but it may run a schedule, whose post sets the channel up.
    const hasMessage = link.incoming.in(channel).some(({ argv }) => !argv?.command)
    hosted.lostWill = !link.willed.delete(channelKey(channel)) && !hasMessage
    return createAgentPlugin(link, hosted, kernel.agents.ids.idOf(name))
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
          offer((scope) => joinAs(name, scope)),
        )
    }
  }

  function mayHaveChanged(scope: ChannelScope): boolean {
    const hosted = link.channels.get(channelKey(channelOfScope(scope)))
    return !hosted || hosted.agent !== kernel.bindings.agentFor(hosted.channel)?.name
  }

  ctx.effect(() => offer(joinAsGuard))
  update()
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
