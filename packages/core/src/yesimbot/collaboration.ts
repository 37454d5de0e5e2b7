import type { AgentEntry, MessagePart } from '@agentdir/host-api'
import { isRecord } from '@agentdir/kit'
import type { HostChannel } from './host-channel'

/**
 * Adds the news to a tool's result as it is stored. `afterToolCall` would miss calls that failed,
 * were blocked or named no tool, and results that a tool reshapes.
 */
export async function withNews(hosted: HostChannel, entries: AgentEntry[]): Promise<AgentEntry[]> {
  const index = entries.findLastIndex((it) => it.type === 'message' && it.data.role === 'tool')
  const entry = entries[index]
  if (entry?.type !== 'message' || entry.data.role !== 'tool') return entries
  const { content } = entry.data
  const result: unknown = content.at(-1)
  if (typeof content === 'string' || !isRecord(result) || !isRecord(result.output)) return entries

  const news = await hosted.listener?.newsText()
  if (!news) return entries
  const extended = { ...result, output: extend(result.output, news) } as unknown as MessagePart
  return entries.with(index, {
    ...entry,
    data: { ...entry.data, content: content.with(-1, extended) },
  })
}

function extend({ type, value }: Record<string, unknown>, text: string): object {
  if (type === 'content' && Array.isArray(value)) {
    return { type, value: [...value, { type: 'text', text }] }
  }
  const before = typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
  return { type: String(type).startsWith('error') ? 'error-text' : 'text', value: before + text }
}
