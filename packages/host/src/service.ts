import { mkdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { YesImBot } from '@agentdir/host-api'
import { DiskFaults, MIB, Revisions } from '@agentdir/kit'
import { type Context, Service } from 'koishi'
import { Channels } from './channel/channels'
import { reviseOnDisk } from './chat/recalls'
import { addHistoryCommands } from './commands'
import type { Config } from './config'
import type { Host, Registered } from './host'
import { Models, takesImages } from './models/catalog'
import { listModels, testModel } from './models/checks'
import { resolveImageModel } from './models/drawing'
import { resolveEmbedding } from './models/embedding'
import { askModel } from './models/question'
import { Resources } from './storage/resources'
import { keepRetention } from './storage/retention'

/** Makes Koishi set `this.ctx` to the caller's context, which names the plugin that registers. */
const KNOWS_CALLER = { [Service.tracker]: { property: 'ctx' } }
type Caller = { ctx?: Context } | undefined

function createService(host: Host, channels: Channels): YesImBot {
  function register<Plugin extends object>(
    plugins: Set<Registered<Plugin>>,
    plugin: Plugin,
    caller: Caller,
  ): () => void {
    const name = 'name' in plugin ? String(plugin.name) : (caller?.ctx?.name ?? 'unnamed')
    const registered = { plugin, name }
    plugins.add(registered)
    channels.refresh()
    return () => {
      if (plugins.delete(registered)) channels.refresh()
    }
  }

  return {
    ...KNOWS_CALLER,
    features: {
      noPersona: true,
      readsPlatforms: true,
      sessionKeys: true,
      anyImages: true,
      pagedRead: true,
      recalls: true,
      allowances: true,
      delivers: true,
      timeZones: true,
      maxSteps: host.config.maxSteps,
      retentionDays: host.config.retentionDays,
      privateHosts: host.config.chat.privateHosts,
    },
    agent: {
      ...KNOWS_CALLER,
      use(plugin) {
        return register(host.channelPlugins, plugin, this as Caller)
      },
      will(plugin) {
        return register(host.willPlugins, plugin, this as Caller)
      },
      refresh: (filter) => channels.refresh(filter),
    },
    messenger: {
      post: (event, options) => channels.post(event, options),
      send: (target, content, options) => channels.send(target, content, options),
    },
    resource: {
      async get(scope) {
        const resources = host.resources.of(scope)
        await mkdir(resources.path, { recursive: true })
        return resources
      },
      use: (reader) => host.resources.use(reader),
    },
    model: {
      resolveChatModel: (reference) => host.models.resolve(reference),
      getPrices: (model) => host.models.pricesFor(model),
      ask: (reference, question) => askModel(host.models, reference, question),
      getDefaultChatModelId: () => host.config.chatModel || undefined,
      getDefaultEmbeddingModelId: () => host.config.embeddingModel?.trim() || undefined,
      resolveEmbedding: (reference) => resolveEmbedding(host.models, reference),
      getImageModel() {
        const reference = host.config.imageModel?.trim()
        return reference ? resolveImageModel(host.models, reference) : undefined
      },
      checks: {
        health: (options) => host.models.health(options?.locale),
        watch: (listener) => host.models.watch(listener),
        list: (provider, options) => listModels(host.models, provider, options),
        test: (model, options) => testModel(host.models, model, options),
      },
    },
  }
}

/** Provides `yesimbot`, and answers messages, until `ctx` is disposed. */
export function provideService(ctx: Context, config: Config): void {
  const logger = ctx.logger('agentdir-host')
  const root = resolve(ctx.baseDir, 'data', 'agentdir-host')
  const host: Host = {
    ctx,
    bots: ctx.bots,
    parallel: ctx.parallel.bind(ctx),
    permissions: ctx.permissions,
    config,
    logger,
    diskFaults: new DiskFaults(),
    models: new Models(ctx, config, logger),
    resources: new Resources(root, takesImages(config), config.chat.diskQuota * MIB),
    revisions: new Revisions(
      root,
      (batch) => reviseOnDisk(host, batch, (...lost) => channels.forgetSummary(...lost)),
      (error) => logger.warn('a recalled or edited message is still on disk: %s', String(error)),
    ),
    channelPlugins: new Set(),
    willPlugins: new Set(),
  }
  const channels: Channels = new Channels(host)
  ctx.on('dispose', () => channels.close())
  ctx.on('internal/session', (session) => channels.followRecalls(session))
  ctx.on('send', (session) => channels.followRecalls(session))
  addHistoryCommands(host, channels)
  keepRetention(ctx, root, config.retentionDays, logger)

  ctx.middleware(async (session, next) => {
    // A command gets this far when its action calls `next`, or when it has none.
    if (session.argv?.command) return next()
    const answered = await channels.receive(session)
    return answered ? undefined : next()
  })

  // The console lists a service as loaded only if it has a `ctx` of its own.
  ctx.set('yesimbot', Object.assign(createService(host, channels), { ctx }))
}
