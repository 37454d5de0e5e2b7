import type { MessagePart, ModelMessage } from '@agentdir/host-api'
import { noteStrayCall } from '../kernel/gate/trace'
import type { Turn } from '../kernel/turn/turn'

/** How the AI SDK and our host word a call of a tool that was not offered. */
const UNKNOWN_TOOL = /unavailable tool|no tool named|NoSuchTool/i

type Part = MessagePart & Partial<Record<'toolCallId' | 'toolName' | 'input' | 'output', unknown>>

/**
 * Finds the model's calls that a host answers by itself, because it knows no such tool or cannot read
 * the input. No hook hears of those. They show only in the history, as an error that no tool gave.
 */
export class StrayCalls {
  private readonly inputs = new Map<unknown, unknown>()
  private readonly reached = new Set<unknown>()

  /** The call has come to a hook or a tool of ours. */
  noteReached(toolCallId: string): void {
    this.reached.add(toolCallId)
  }

  /** Takes each message that the turn stores. Some providers use the same ids in every step. */
  follow(turn: Turn, { content }: ModelMessage): void {
    const parts: Part[] = typeof content === 'string' ? [] : content
    for (const { type, toolCallId: id, toolName, input, output } of parts) {
      if (type === 'tool-call') this.inputs.set(id, input)
      if (type !== 'tool-result') continue
      const { type: kind, value } = Object(output)
      if (!this.reached.delete(id) && String(kind).startsWith('error')) {
        const error = typeof value === 'string' ? value : JSON.stringify(value)
        const problem = UNKNOWN_TOOL.test(error) ? 'unknown-tool' : 'malformed'
        noteStrayCall(turn, { tool: String(toolName), input: this.inputs.get(id), problem }, error)
      }
      this.inputs.delete(id)
    }
  }
}
