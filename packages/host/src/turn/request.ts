import type * as Api from '@agentdir/host-api'
import type { ModelMessage } from '@ai-sdk/provider-utils'
import { reviseWithFiles } from '../chat/recalls'
import { transcribe } from '../chat/transcript'
import { answeredIn, viewChat } from '../chat/view'
import { withSummary } from '../context/summary'
import { fitWindow, type PastMessage, type Window } from '../context/window'
import { repair } from '../messages/repair'
import { withoutToolOutput } from '../messages/shrink'
import { costOf, overheadOf } from '../messages/tokens'
import type { Shared } from '../models/anthropic'
import { messagesIn, type Runtime } from '../runtime'
import type { History } from '../storage/history'
import type { Briefing } from './briefing'
import { addSpeech } from './voice'

/** However long the instructions are, the conversation gets this share of the window. */
const MIN_CONVERSATION_SHARE = 0.25

/** How many messages each history's latest request had: in all, and that were to last. */
const latestRequests = new WeakMap<History, { length: number; lasting: number }>()

export interface RequestSource {
  history: History
  /** Those that no summary stands for. */
  entries: readonly Api.AgentEntry[]
  /** The running turn's own inputs and outputs. */
  own: Api.AgentMessage[]
  /** Images that this turn's tools returned, by the id of the result that they go with. */
  images: Map<string, ModelMessage>
  briefing: Briefing
  stepNumber: number
}

export interface RequestMessages {
  /** Without the summary, which is paid for only once the plugins have let the step through. */
  messages: ModelMessage[]
  /** The running turn's first message. */
  turnStart?: ModelMessage
  /** How many of the messages come before the running turn. */
  pastLength: number
  /** Whether the running turn is so long that it keeps only its latest tool output. */
  outgrown: boolean
  window: Window
}

type ProjectionContext = Parameters<NonNullable<Api.AgentPlugin['toModelMessages']>>[1]

async function project(
  runtime: Runtime,
  message: Api.AgentMessage,
  context: ProjectionContext,
): Promise<Api.ModelMessage[]> {
  if (message.role !== 'custom') return [{ role: message.role, content: message.content }]
  const content = transcribe(message, runtime.timeZone)
  if (content !== undefined) return [{ role: 'user', content }]

  for (const plugin of runtime.plugins) {
    const answer = await runtime.attempt(plugin.name, 'toModelMessages', () =>
      plugin.toModelMessages?.(message, context),
    )
    const projected = [answer ?? []].flat()
    if (projected.length > 0) return projected
  }
  return []
}

/** The tokens that the instructions and the summary leave for the past and the running turn. */
function roomFor(runtime: Runtime, { history, briefing }: RequestSource): number {
  const { maxContextTokens: max } = runtime.host.models.profileOf(runtime.model)
  const room = Math.max(max - overheadOf(briefing), max * MIN_CONVERSATION_SHARE)
  return room - costOf(withSummary([], history.checkpoint.summary))
}

/** Keeps only the tool output that the model has yet to read. */
function withLatestToolOutput(current: ModelMessage[]): ModelMessage[] {
  const lastStep = current.findLastIndex(({ role }) => role === 'assistant')
  return current.map((message, index) => (index < lastStep ? withoutToolOutput(message) : message))
}

/** How much of the past goes into a request beside the running turn. */
function windowFor({ history, entries }: RequestSource, past: PastMessage[], room: number): Window {
  const { pruned } = history.checkpoint
  const boundaries = {
    pruned: entries.findIndex(({ id }) => id === pruned),
    cut: Math.min(history.expiring(), past.at(-1)?.position ?? -1),
  }
  return fitWindow(past, boundaries, room)
}

/** The messages for one model call: the history through the plugins' hooks, cut and made valid. */
export async function buildMessages(
  runtime: Runtime,
  context: Api.TurnContext,
  source: RequestSource,
): Promise<RequestMessages> {
  const { entries, own, images, stepNumber } = source
  const messages = messagesIn(
    await runtime.pipe('transformEntries', entries, (plugin, value) =>
      plugin.transformEntries?.(value),
    ),
  )
  const ownIds = new Set(own.map(({ id }) => id))
  const firstOwn = messages.findIndex(({ id }) => ownIds.has(id))
  const current = firstOwn < 0 ? [] : messages.splice(firstOwn)
  const history = await runtime.pipe('transformMessages', messages, (plugin, value) =>
    plugin.transformMessages?.(value, context),
  )

  /** Downloads and transcripts take time, in which a message may be recalled or edited. */
  async function viewOf(stored: Api.AgentMessage[]): Promise<Map<string, Api.ModelMessage[]>> {
    const view = await viewChat(runtime, stored, ownIds, answeredIn(messagesIn(entries)))
    await addSpeech(runtime, context, stored, view, ownIds)
    const revised = await Promise.all(stored.map((message) => reviseWithFiles(runtime, message)))
    return revised.every((message, index) => message === stored[index]) ? view : viewOf(revised)
  }
  const chat = await viewOf([...history, ...current])

  async function projectAll(stored: Api.AgentMessage[]): Promise<ModelMessage[]> {
    const projected: Api.ModelMessage[] = []
    for (const message of stored) {
      const seen = chat.get(message.id)
      projected.push(
        ...(seen ?? (await project(runtime, message, { ...context, history, current }))),
      )
      const shown = images.get(message.id)
      if (shown) projected.push(shown)
    }
    return projected as ModelMessage[]
  }

  const positions = new Map(entries.map(({ id }, position) => [id, position]))
  const past: PastMessage[] = []
  for (const message of history) {
    // A message that a plugin added or moved goes with the one before it.
    const position = Math.max(positions.get(message.id) ?? -1, past.at(-1)?.position ?? -1)
    past.push({ position, messages: await projectAll([message]) })
  }
  const room = roomFor(runtime, source)
  const whole = await projectAll(current)
  const outgrown = costOf(whole) > room
  const running = outgrown ? withLatestToolOutput(whole) : whole
  const window = windowFor(source, past, room - costOf(running))
  const fitted = repair([...window.kept, ...running])
  const prepared = await runtime.pipe<Api.ModelMessage[]>('prepareStep', fitted, (plugin, value) =>
    plugin.prepareStep?.(value, { ...context, stepNumber }),
  )
  const [turnStart] = running
  const pastLength = turnStart ? fitted.indexOf(turnStart) : fitted.length
  return { messages: repair(prepared as ModelMessage[]), turnStart, pastLength, outgrown, window }
}

/** The request as it is sent: with the summary, and with what of it a provider's cache can serve. */
export function completeRequest(
  { history, stepNumber }: RequestSource,
  { messages: bare, turnStart, pastLength, outgrown }: RequestMessages,
): { messages: ModelMessage[]; turnStart?: ModelMessage; shared: Shared } {
  const messages = withSummary(bare, history.checkpoint.summary)
  // The past lasts, since plugins add their notes to the running turn. So does what is pruned of that.
  const lasting = outgrown
    ? messages.findLastIndex(({ role }) => role === 'assistant') + 1
    : pastLength + messages.length - bare.length
  const latest = latestRequests.get(history)
  latestRequests.set(history, { length: messages.length, lasting })
  const earlier = (stepNumber === 0 || outgrown ? latest?.lasting : latest?.length) ?? 0
  return { messages, turnStart, shared: { earlier, lasting } }
}
