import type { AgentEntry, ToolCallResult } from '@agentdir/host-api'
import { showInput } from '../shared/inputs'
import type { Plugin } from './agent'

/** The summary is a user message since 046193b. Before, it was one that `ai` 7 refuses. */
function sinceLastSummary(entries: readonly AgentEntry[]) {
  const index = entries.findLastIndex(({ type }) => type === 'compact')
  if (index < 0) return entries
  const { id, timestamp, data } = entries[index]!
  const { summary } = data as { summary: string }
  const content = `<conversation_memory>\n${summary}\n</conversation_memory>`
  const message = { id, timestamp, role: 'user' as const, content }
  return [{ id, timestamp, type: 'message' as const, data: message }, ...entries.slice(index + 1)]
}

function endsTurn({ toolName, args, isError }: ToolCallResult) {
  if (isError) return false
  if (toolName === 'send_message') return (args as { continue?: boolean }).continue !== true
  return toolName === 'finish'
}

/** YesImBot is itself a set of plugins, so `enforce: "pre"` puts another's text before its own. */
export function createCorePlugins(readPrompt: () => string[], isSilent: () => boolean): Plugin[] {
  // A blocked call never gets here, and so does not keep a turn going.
  let executed: ToolCallResult[] = []

  return [
    {
      name: 'core.history',
      enforce: 'pre',
      transformEntries: sinceLastSummary,
      toModelMessages: showInput,
    },
    {
      name: 'core.turn',
      extendInstructions: () => readPrompt().join('\n\n'),
      prepareStep: () => void (executed = []),
      beforeToolCall(_decision, { toolName }) {
        if (toolName === 'send_message' && isSilent()) {
          return { type: 'block', reason: 'This turn is silent. End it with finish.' }
        }
      },
      afterToolCall: (result) => void executed.push(result),
      onStepFinish() {
        if (executed.length > 0 && executed.every(endsTurn)) return { continue: false }
      },
    },
  ]
}
