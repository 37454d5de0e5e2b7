import { inspect } from 'node:util'
import type {
  AgentMessage,
  AgentPlugin,
  AgentTool,
  ChannelResources,
  MessageEntry,
} from '@agentdir/host-api'
import type { Bot } from 'koishi'
import { serial } from '../shared/async'
import { describeError } from '../shared/errors'
import type { Setting } from '../shared/generation'
import { createBus, createState } from '../shared/plugins'
import { segmentsOf } from '../shared/reply'
import { createEntry, isMessageEntry, stamp } from '../shared/storage'
import { createReadTool, objectSchema } from '../shared/tools'
import { createHooks } from './hooks'
import { type Emit, initPlugins, toBlock } from './plugins'

const FINALIZE: AgentTool = {
  name: 'finalize',
  description: 'Ends this turn.',
  inputSchema: objectSchema({}),
  execute: () => ({ finalized: true }),
}

function createSendTool(bot: Bot, here: string, resources: ChannelResources): AgentTool {
  const fields = { channelId: { type: 'string' }, content: { type: 'string' } }
  return {
    name: 'sendMessage',
    description: 'Sends a message to another channel. To answer here, just write.',
    inputSchema: objectSchema(fields, Object.keys(fields)),
    async execute({ channelId, content }: { channelId: string; content: string }) {
      if (channelId === here) {
        return { ok: false, error: { name: 'InvalidChannel', message: 'that is this channel' } }
      }
      try {
        const messageIds = []
        for (const segment of await segmentsOf(content, resources)) {
          messageIds.push(...(await bot.sendMessage(channelId, segment)))
        }
        return { ok: true, messageIds }
      } catch (error) {
        return { ok: false, error: describeError(error) }
      }
    },
  }
}

/** What all turns of a channel share: the frozen prompt and tools, the hooks, and the history. */
export async function createAgent(setting: Setting<AgentPlugin>) {
  const { key: id, bot, scope, resources, storage, model } = setting
  const channel = createBus()
  const state = createState(storage)
  // Listeners are not waited for.
  const emit: Emit = (event) => void channel.emit('internal', { ...stamp(), ...event })

  const ownBlocks = setting.readPrompt().map(toBlock)
  const ownTools = [
    createSendTool(bot, scope.channelId, resources),
    createReadTool(resources, setting.showsImages),
  ]
  const { active, blocks, tools } = await initPlugins(
    setting.plugins,
    { id, channel, state, storage },
    { tools: ownTools, finalize: FINALIZE },
    emit,
  )
  emit({ type: 'agent.init' })

  const hooks = createHooks(active, emit)
  const context = { runtime: { id }, channel, state }
  const appending = serial()
  const storedAs = new WeakMap<AgentMessage, MessageEntry>()

  function append(messages: AgentMessage[], turnId?: string) {
    const fresh = messages.map((message) => createEntry('message', message))
    return appending(async () => {
      const entries = await hooks.onAppend(fresh, { ...context, storage })
      await storage.append(...entries)
      const stored = entries.filter(isMessageEntry)
      for (const { data: message } of stored) {
        emit({ type: 'message.appended', message, ...(turnId && { turnId }) })
      }
      // When `onAppend` has changed their number, the inputs no longer count as stored.
      if (stored.length === messages.length) {
        messages.forEach((message, index) => storedAs.set(message, stored[index]!))
      }
      return stored
    })
  }

  return {
    model,
    system: [...ownBlocks, ...blocks],
    tools,
    hooks,
    context,
    storage,
    emit,
    /** YesImBot leaves this to `ai`, which prints to the console. Here a test can read it. */
    print: (error: unknown) => setting.ctx.logger('console').info('%s', inspect(error)),
    append,
    async entriesOf(inputs: AgentMessage[], turnId: string) {
      const entries = []
      for (const input of inputs) {
        const known = storedAs.get(input)
        entries.push(...(known ? [known] : await append([input], turnId)))
      }
      return entries
    },
    async readHistory() {
      const entries = await appending(() => storage.read())
      return (await hooks.transformEntries(entries)).filter(isMessageEntry)
    },
    async stop() {
      for (const plugin of active.toReversed()) await plugin.stop?.()
      emit({ type: 'agent.stop' })
    },
  }
}

export type Agent = Awaited<ReturnType<typeof createAgent>>
