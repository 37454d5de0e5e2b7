import { setImmediate } from 'node:timers/promises'
import type { AgentMessage, MessageAllowance, ReplyOutlet } from '@agentdir/host-api'
import type { Element, Session } from 'koishi'
import { eventInput } from '../chat/inputs'
import { platformOf } from '../chat/platforms'
import type { TextKind } from '../chat/platforms/platform'
import { routeTo, sendMessage, sendParts, type SentPart, UNCONFIRMED } from '../chat/send'
import { parseReply } from '../formatting/reply'
import { emit } from '../host'
import { withText } from '../models/answer'
import type { AssistantPart } from '../models/reasoning'
import type { Runtime } from '../runtime'
import { targetOf } from '../scope'
import type { History } from '../storage/history'

export interface Reply {
  turnId: string
  /** The id of the assistant message that holds the text. */
  messageId: string
  text: string
  session?: Session
}

/** Replies that talk between tool calls must leave: one for a confirmation, one for the answer. */
const RESERVED_REPLIES = 2

/** Sends what the model writes in one turn. */
export class Outbox {
  private held?: Reply & { messageIds: string[] }

  constructor(
    private readonly runtime: Runtime,
    private readonly history: History,
    private readonly isStopped: () => boolean,
  ) {}

  /** Where replies are counted and few are left, an interim text waits to go with the next. */
  async send(reply: Reply, { isInterim }: { isInterim: boolean }): Promise<void> {
    const texts = [this.held?.text ?? '', reply.text].filter((text) => text.trim())
    if (texts.length === 0) return
    const messageIds = [...(this.held?.messageIds ?? []), reply.messageId]
    this.held = { ...reply, text: texts.join('\n\n'), messageIds }
    if (!isInterim) await this.flush()
    else if (await this.canSpare(this.held)) await this.flush(RESERVED_REPLIES)
  }

  /** `reserved` messages are not offered to a plugin that delivers. */
  async flush(reserved = 0): Promise<void> {
    const { held } = this
    if (!held) return
    this.held = undefined
    const outlet = this.outletFor(held)
    for (const { deliver } of this.runtime.plugins) {
      const said = await deliver?.(held.text, { ...outlet, left: () => outlet.left() - reserved })
      if (said === undefined) continue
      if (said !== held.text) this.keepOnly(said, held.messageIds)
      return
    }
    await outlet.say(held.text)
  }

  private get allowance(): MessageAllowance | undefined {
    return this.runtime.plugins.map(({ allowance }) => allowance?.()).find(Boolean)
  }

  private outletFor(reply: Reply): ReplyOutlet {
    const { runtime, isStopped } = this
    const { host, scope } = runtime
    const { repliesLeft, layOut } = platformOf(scope.platform)
    const route = () => routeTo(host, scope, reply.session)
    const partsOf = (text: string): Element[][] =>
      layOut(parseReply(text, host.config.chat), 'markdown', route())
    const send = (content: Element[], kind: TextKind): AsyncGenerator<SentPart> =>
      sendParts(host, scope, {
        content,
        kind,
        replyTo: reply.session,
        isStopped,
        allowance: this.allowance,
        onCut: (count, total) => this.reportCut(count, total),
      })
    return {
      // A part that fails is noted in the history, for the model to see.
      say: async (text) => {
        let said = ''
        for await (const part of send(parseReply(text, host.config.chat), 'markdown')) {
          said = text
          await this.report(reply, part)
        }
        return said
      },
      post: async (content) => {
        let hasArrived = false
        for await (const { outcome } of send(content, 'verbatim')) {
          if (!outcome.delivered) return false
          hasArrived = true
        }
        return hasArrived
      },
      partsOf,
      count: (text) => partsOf(text).length,
      left: () => Math.min(repliesLeft?.(route()) ?? Infinity, this.allowance?.left ?? Infinity),
    }
  }

  private async canSpare(reply: Reply): Promise<boolean> {
    if (!platformOf(this.runtime.scope.platform).repliesLeft && !this.allowance) return true
    const { count, left } = this.outletFor(reply)
    const length = count(reply.text)
    // Sending lays it out again, and other channels are not to wait for both.
    await setImmediate()
    return left() - length >= RESERVED_REPLIES
  }

  /** Puts what was said in the place of what these answers had written. */
  private keepOnly(said: string, messageIds: string[]): void {
    for (const id of messageIds) {
      const text = id === messageIds.at(-1) ? said : ''
      this.history.replace(id, (message) => saying(message, text))
    }
  }

  private reportCut(count: number, total: number): Promise<unknown> {
    const cut = eventInput({
      ...targetOf(this.runtime.scope),
      eventType: 'delivery.cut',
      text: `Your reply was too long: only ${count} of its ${total} messages were sent.`,
    })
    return this.runtime.storeInput(this.history, cut)
  }

  private async report({ turnId, messageId }: Reply, part: SentPart): Promise<void> {
    const { host, scope } = this.runtime
    const { elements, outcome, index, total } = part
    const target = targetOf(scope)
    if (outcome.delivered) {
      const [sentId = ''] = outcome.messageIds
      const text = elements.map((it) => (it.type === 'text' ? it.attrs.content : it)).join('')
      emit(host, 'yesimbot/delivered', { ...target, messageId: sentId, turnId, text })
      return
    }
    const { error } = outcome
    const failure = eventInput({
      ...target,
      eventType: 'delivery.failed',
      text: `Part ${index + 1} of ${total} of your reply was not delivered: ${error}`,
      delivery: { turnId, messageId, segmentIndex: index, segmentTotal: total, error },
    })
    // Told of a message that did arrive, the model would send it twice.
    if (error === UNCONFIRMED) emit(host, 'yesimbot/event', failure)
    else await this.runtime.storeInput(this.history, failure)
  }
}

export type Notice = 'no-model' | 'bad-setting' | 'flagged' | 'failed'

/** Says one of the host's own lines, in the language of the chat. It stays out of the history. */
export async function notify(
  runtime: Runtime,
  line: Notice,
  session?: Session,
  params: object = {},
): Promise<void> {
  const { host, scope } = runtime
  const path = `agentdir-host.${line}`
  const elements = session?.i18n(path, params) ?? host.ctx.i18n.render([], [path], params)
  const { delivered } = await sendMessage(host, scope, elements, { replyTo: session })
  const text = elements.map((element) => element.toString(true)).join('')
  runtime.publish({ type: 'turn.notice', notice: { text, delivered } })
}

/** What the assistant messages among `messages` say, without their reasoning. */
export function textOf(messages: AgentMessage[]): string {
  return messages
    .flatMap((message) => (message.role === 'assistant' ? [message.content].flat() : []))
    .map((part) =>
      typeof part === 'string' ? part : part.type === 'text' && 'text' in part ? part.text : '',
    )
    .join('')
}

function saying(message: AgentMessage, text: string): AgentMessage {
  if (message.role !== 'assistant') return message
  const parts = typeof message.content === 'string' ? [{ type: 'text' }] : message.content
  return { ...message, content: withText(parts as AssistantPart[], text) }
}
