import { isRecord } from '@agentdir/kit'
import { Context } from 'koishi'
import type { HostState } from '../kernel/turn/host'
import { serviceOf } from './host-link'
import { findModel } from './model'

/** In the order in which they take the service. A `~` marks an entry that is switched off. */
const HOST_ENTRIES = ['yesimbot:', 'agentdir-host:', '~yesimbot:', '~agentdir-host:']

export function stateOf(ctx: Context): HostState {
  const service = serviceOf(ctx)
  if (!service) return { isRunning: false, configId: idleHostId(ctx) }

  const provider = providerOf(ctx)
  // YesImBot chats with its `chatModel`; what it calls its default is another, optional setting.
  const name = (provider && chatModelOf(provider)) ?? service.model.getDefaultChatModelId()
  return {
    isRunning: true,
    model: name ? { name, isKnown: findModel(service.model, name) !== undefined } : undefined,
    configId: provider && ctx.get('loader')?.paths(provider.scope)[0],
  }
}

/** The context of the plugin that provides the service. */
function providerOf({ root }: Context): Context | undefined {
  const key = root[Context.isolate].yesimbot
  return key && root[Context.store][key]?.source
}

/** A host may provide its service from a child plugin, which has no settings of its own. */
function chatModelOf({ scope, root }: Context): string | undefined {
  const { chatModel } = isRecord(scope.config) ? scope.config : {}
  if (typeof chatModel === 'string') return chatModel
  return scope === root.scope ? undefined : chatModelOf(scope.parent)
}

/** A host that is configured but provides nothing: it is off, or has failed to start. */
function idleHostId(ctx: Context): string | undefined {
  const entries = entriesIn(ctx.get('loader')?.config.plugins)
  const [entry] = HOST_ENTRIES.flatMap((start) => entries.filter((it) => it.startsWith(start)))
  return entry?.slice(entry.indexOf(':') + 1)
}

function entriesIn(group: unknown): string[] {
  if (!isRecord(group)) return []
  return Object.keys(group).flatMap((key) => (/^~?group:/.test(key) ? entriesIn(group[key]) : key))
}
