import type { AgentTool, ToolContext } from '@agentdir/host-api'
import { h } from 'koishi'
import { describeError, namedError } from '../shared/errors'
import type { Setting } from '../shared/generation'
import { announce, channelOf, deliveryFailure } from '../shared/inputs'
import { pace } from '../shared/pace'
import { segmentsOf } from '../shared/reply'
import { createReadTool, objectSchema } from '../shared/tools'
import type { Turns } from '../shared/turns'
import type { Plugin, Tools } from './agent'

interface SendInput {
  messages: string[]
  channel?: string
  mode?: 'element' | 'raw'
}

const SEND_FIELDS = {
  messages: { type: 'array', items: { type: 'string' } },
  channel: { type: 'string' },
  mode: { type: 'string', enum: ['element', 'raw'] },
  continue: { type: 'boolean' },
  inner_thought: { type: 'string' },
}

const FINISH: AgentTool = {
  name: 'finish',
  description: 'Ends this turn without a word.',
  inputSchema: objectSchema({ reason: { type: 'string' } }, ['reason']),
  execute: () => ({ ok: true }),
}

const areTexts = (messages: unknown) =>
  Array.isArray(messages) &&
  messages.length > 0 &&
  messages.every((text) => text && typeof text === 'string')

function createSendTool({ ctx, bot, scope, resources }: Setting<Plugin>, turns: Turns): AgentTool {
  const { selfId } = bot

  /** Paced as in `core/src/agents/tools.ts` at 3e58907. */
  async function execute({ messages, channel, mode }: SendInput, { abortSignal }: ToolContext) {
    if (!areTexts(messages)) {
      const error = { name: 'InvalidInput', message: 'messages must be a list of texts' }
      return { ok: false, error, sent: [], failedAt: 0 }
    }
    const turnId = turns.active?.id
    const channelId = channel || scope.channelId
    const sent: string[] = []

    async function send(text: string) {
      const segments = mode === 'raw' ? [[h.text(text)]] : await segmentsOf(text, resources)
      const notice = { platform: scope.platform, selfId, channel: channelOf(scope), turnId, text }
      for (const segment of segments) {
        if (sent.length > 0) await pace(abortSignal)
        if (abortSignal?.aborted) throw namedError('AbortError', 'send_message aborted')
        for (const messageId of await bot.sendMessage(channelId, segment)) {
          sent.push(messageId)
          if (channelId !== scope.channelId) continue
          ctx.emit('yesimbot/delivered' as never, { ...notice, messageId } as never)
        }
      }
    }

    for (const [index, text] of messages.entries()) {
      try {
        await send(text)
      } catch (cause) {
        const error = describeError(cause)
        const place = { messageId: '', segmentIndex: index + 1, segmentTotal: messages.length }
        // Announced, but not stored as on G1.
        announce(ctx, deliveryFailure({ ...scope, channelId }, selfId, { turnId, ...place, error }))
        return { ok: false, error, sent, failedAt: index }
      }
    }
    return { ok: true, messageIds: sent, count: messages.length }
  }

  return {
    name: 'send_message',
    description: 'The only way to be heard. Ends the turn, unless continue is true.',
    inputSchema: objectSchema(SEND_FIELDS, ['messages']),
    execute,
  }
}

export function createCoreTools(setting: Setting<Plugin>, turns: Turns): Tools {
  return {
    send_message: createSendTool(setting, turns),
    read: createReadTool(setting.resources, setting.showsImages),
    finish: FINISH,
  }
}
