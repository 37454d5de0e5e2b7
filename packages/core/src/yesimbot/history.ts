import type { AgentEntry, MessageRecord } from '@agentdir/host-api'
import { isRecord } from '@agentdir/kit'
import { h } from 'koishi'
import type { ShownTalk } from '../kernel/turn/host'
import type { Turn } from '../kernel/turn/turn'
import type { HostChannel } from './host-channel'
import type { HostTurn } from './host-turn'
import { takeStoredAnswer } from './output'
import { isFalseAlarm } from './records'

// YesImBot has one history for a channel, whoever serves it. So what an agent adds is marked with
// its session key, and hidden from any other agent and session.

/** The field that holds the key, on an entry or in an event of ours. */
export const OWNER_FIELD = 'agentdir'

/** Stands for the key while a channel has no agent, but may still have a former one's prompt. */
const NO_AGENT_KEY = ''

type OwnedEntry = AgentEntry & { [OWNER_FIELD]?: string }

/** Names an agent's chat, or a session that one of its schedules has to itself. */
export function sessionKeyOf(agentId: string, session?: string): string {
  return session ? `agent:${agentId}/${session}` : `agent:${agentId}`
}

function sessionOf(turn: Turn | undefined): string {
  return turn ? sessionKeyOf(turn.agent.id, turn.options.task?.session) : NO_AGENT_KEY
}

/** `onAppend`: takes note of the model's output, and marks it as the agent's. */
export async function markOutput(
  hosted: HostChannel,
  entries: AgentEntry[],
): Promise<AgentEntry[]> {
  const { running } = hosted
  if (!running) return entries

  const marked = entries.map(async (entry): Promise<OwnedEntry> => {
    if (entry.type !== 'message') return entry
    const { data } = entry
    if (data.role !== 'assistant' && data.role !== 'tool') return entry
    if (running.turn) running.strayCalls.follow(running.turn, data)
    const kept = data.role === 'assistant' ? await takeStoredAnswer(hosted, running, data) : data
    return { ...entry, data: kept, [OWNER_FIELD]: sessionOf(running.turn) }
  })
  return Promise.all(marked)
}

/** `transformEntries`: the history as the present agent may see it. */
export function visibleEntries(hosted: HostChannel, entries: readonly AgentEntry[]): AgentEntry[] {
  hosted.running?.see(entries)
  const turn = hosted.current()
  const session = sessionOf(turn)
  // What has no mark is the members' talk. A host with session keys has set that apart already.
  const seesChat = !turn?.options.task?.session || hosted.features?.sessionKeys
  const visible = entries.filter((entry) => {
    const owner = ownerOf(entry)
    const isVisible = owner === undefined ? seesChat || entry.type !== 'message' : owner === session
    return isVisible && !isEmptied(entry) && !isFalseAlarm(recordIn(entry))
  })
  return hosted.features?.recalls ? visible : visible.map((entry) => revised(hosted, entry))
}

export function talkShownIn({ seen, shown, turn, kernel }: HostTurn): ShownTalk {
  const written = seen.flatMap((entry) => {
    if (entry.type !== 'message' || entry.data.role !== 'custom') return []
    if (entry.data.type !== 'yesimbot.message') return []
    const { messageId, elements } = entry.data.data as MessageRecord
    const revision = turn && kernel?.recalls.revisions.of(turn.channel, messageId)
    return [revision ? (revision.elements ?? []) : elements]
  })
  const passages = shown.flatMap(({ role, content }): ShownTalk['passages'] => {
    if (role === 'assistant') return [{ byModel: true, text: JSON.stringify(content) }]
    if (role !== 'user' || !Array.isArray(content)) return []
    // Our host writes a member's message under this header, and each attachment as a further part.
    const [message, ...attached] = content.map((part) => String(Object(part).text ?? ''))
    return message?.startsWith('[message ')
      ? attached.map((text) => ({ byModel: false, text }))
      : []
  })
  return { written, passages }
}

/** A host that keeps recalled and edited messages at least does not send them to the model. */
function revised({ kernel, channel }: HostChannel, entry: AgentEntry): AgentEntry {
  if (!kernel || entry.type !== 'message' || entry.data.role !== 'custom') return entry
  if (entry.data.type !== 'yesimbot.message') return entry
  const record = entry.data.data as MessageRecord
  const revision = kernel.recalls.revisions.of(channel, record.messageId)
  const current = revision ? (revision.elements ?? [h.text('[recalled]')]) : record.elements
  const elements = current.filter(
    ({ type, attrs }) => type !== 'quote' || !kernel.recalls.isRecalled(channel, attrs.id),
  )
  if (!revision && elements.length === current.length) return entry
  return { ...entry, data: { ...entry.data, data: { ...record, elements } } }
}

function recordIn(entry: AgentEntry): unknown {
  return entry.type === 'message' && entry.data.role === 'custom' ? entry.data.data : undefined
}

function ownerOf(entry: OwnedEntry): unknown {
  const record = recordIn(entry)
  return entry[OWNER_FIELD] ?? (isRecord(record) ? record[OWNER_FIELD] : undefined)
}

/** An answer whose text was held back. Providers refuse an empty message. */
function isEmptied(entry: AgentEntry): boolean {
  return (
    entry.type === 'message' && entry.data.role === 'assistant' && entry.data.content.length === 0
  )
}
