import { setImmediate } from 'node:timers/promises'
import { type Tool, ToolError } from '../../kernel/gate/tool'
import { KeyedLock } from '../../kernel/util/keyed-lock'

const locks = new KeyedLock()

/**
 * Decoding and splitting a file holds the bot's thread and its memory. Code can start hundreds of
 * calls at once, so a channel's calls to such tools take turns, with a pause between them.
 */
export function oneAtATime(tool: Tool): Tool {
  return {
    ...tool,
    run: (input, context) =>
      locks.run(context.turn.place, async () => {
        await setImmediate()
        if (context.signal.aborted) throw new ToolError('the run has ended')
        return tool.run(input, context)
      }),
  }
}
