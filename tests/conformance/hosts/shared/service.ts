import { join } from 'node:path'
import type { ChannelScope, EventRecord, PostOptions, WillPlugin } from '@agentdir/host-api'
import type { Awaitable, Bot, Context, Session } from 'koishi'
import { BASE_PATH, CHAT_MODEL, type HostOptions } from '../host'
import { connectProvider } from '../provider'
import { serial } from './async'
import { type Channel, createChannels } from './channels'
import { registerCommands } from './commands'
import { describeError } from './errors'
import type { Generation } from './generation'
import { createInbox, type Inbox } from './inbox'
import { recordOf } from './inputs'
import { createModels } from './models'
import { rollBack } from './plugins'
import { readPrompt } from './prompt'
import { chooseWill } from './will'

interface ChannelPlugin<Plugin> {
  setup(scope: ChannelScope, bot: Bot): Awaitable<Plugin | null>
}

function register<T>(registry: Set<T>, plugin: T) {
  registry.add(plugin)
  return () => void registry.delete(plugin)
}

async function assertAssignee(ctx: Context, { platform, channelId, selfId }: Session) {
  const [row] = await ctx.database.get('channel', { platform, id: channelId }, ['assignee'])
  if (row?.assignee !== selfId) throw new Error(`${selfId} is not the assignee of ${channelId}`)
}

/** Provides `yesimbot` as a generation does, for as long as `ctx` lives. */
export async function provideService<Plugin extends { stop?(): unknown }>(
  ctx: Context,
  generation: Generation<Plugin>,
  options: HostOptions,
) {
  const basePath = join(ctx.baseDir, BASE_PATH)
  const showsImages = options.imageInput ?? false
  const model = createModels(await connectProvider(generation.name, options.baseURL), options)
  const channels = createChannels(basePath, generation.keyOf, generation.imageFields(showsImages))
  const channelPlugins = new Set<ChannelPlugin<Plugin>>()
  const willPlugins = new Set<WillPlugin>()
  const live = new Map<Channel, { selfId: string; inbox: Inbox }>()
  let stopped = false

  async function setUpPlugins(scope: ChannelScope, bot: Bot) {
    const plugins: Plugin[] = []
    try {
      for (const channelPlugin of channelPlugins) {
        const plugin = await channelPlugin.setup(scope, bot)
        if (plugin) plugins.push(plugin)
      }
      return plugins
    } catch (error) {
      await rollBack(plugins)
      throw error
    }
  }

  async function build({ key, scope, resources, storage }: Channel, bot: Bot, session?: Session) {
    const matches = (plugin: WillPlugin) => generation.matches(plugin, scope, session)
    const will = await chooseWill(willPlugins, matches).setup(scope)
    const inOrder = serial()
    const runtime = await generation.createRuntime({
      ctx,
      key,
      scope,
      bot,
      model: model.resolveChatModel(CHAT_MODEL).model,
      plugins: await setUpPlugins(scope, bot),
      resources,
      storage,
      showsImages,
      readPrompt: () => readPrompt(basePath, scope, bot.selfId),
      inOrder,
    })
    return createInbox(ctx, runtime, will, inOrder)
  }

  /** A channel is set up again when another bot takes it over, and after `reset`. */
  function inboxOf(scope: ChannelScope, bot: Bot, session?: Session) {
    const channel = channels.resolve(scope)
    return channel.building(async () => {
      if (stopped) throw new Error('the host has stopped')
      const current = live.get(channel)
      if (current?.selfId === bot.selfId) return current.inbox
      live.delete(channel)
      await current?.inbox.stop()
      const inbox = await build(channel, bot, session)
      live.set(channel, { selfId: bot.selfId, inbox })
      return inbox
    })
  }

  async function reset(session: Session, { withFiles }: { withFiles: boolean }) {
    const scope = generation.scopeOfSession(session)
    if (!scope) return
    const channel = channels.resolve(scope)
    const { storage, resources } = channel
    await channel.building(async () => {
      await live.get(channel)?.inbox.stop()
      live.delete(channel)
      await storage.clear()
      if (withFiles) await Promise.all([resources.assets.clear(), resources.artifacts.clear()])
    })
  }

  async function route(session: Session) {
    const scope = generation.scopeOfSession(session)
    if (!scope) return
    try {
      if (scope.type !== 'direct') await assertAssignee(ctx, session)
      if (!session.messageId) return
      const record = await recordOf(session, channels.resolve(scope).resources)
      const inbox = await inboxOf(scope, session.bot, session)
      await inbox.receive(record, session)
    } catch (error) {
      ctx.logger('yesimbot').warn('messenger.route_failed: %s', describeError(error).message)
    }
  }

  async function post(event: EventRecord, postOptions?: PostOptions) {
    if (stopped) return
    const bot = ctx.bots.find(({ sid }) => sid === `${event.platform}:${event.selfId}`)
    if (!bot) throw new Error(`there is no bot ${event.platform}:${event.selfId}`)
    const inbox = await inboxOf(generation.scopeOfEvent(event), bot)
    await inbox.post(event, postOptions)
  }

  registerCommands(ctx, reset)

  // What a later middleware returns is lost, since it is not returned here.
  ctx.middleware(async (session, next) => {
    await route(session)
    await next()
  })

  ctx.on('dispose', async () => {
    stopped = true
    await Promise.allSettled([...live.values()].map(({ inbox }) => inbox.stop()))
  })

  ctx.set('yesimbot', {
    agent: {
      use: (plugin: ChannelPlugin<Plugin>) => register(channelPlugins, plugin),
      will: (plugin: WillPlugin) => register(willPlugins, plugin),
    },
    messenger: { post },
    resource: {
      get: async (scope: ChannelScope) => channels.resolve(scope).resources,
      use: channels.use,
    },
    model,
  })
}
