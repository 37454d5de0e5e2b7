import { setImmediate } from 'node:timers/promises'
import type { Context } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Kernel } from '../../kernel/kernel'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { ToolError } from '../../kernel/util/tool-errors'
import { edit, write } from './change-tools'
import { grep } from './grep'
import { glob, ls } from './list-tools'
import { read } from './read'
import type { FileParts, FileTool } from './tool'

const locks = new KeyedLock()

export const tools = {
  inner: [read, grep, glob, ls, write, edit].map((tool) => ({
    ...oneAtATime(tool),
    isIdleFor: hasNothingToRead,
  })),
}

/** Lets code read its agent's files, and change those of its workspace. */
export function apply(ctx: Context, kernel: FileParts & Pick<Kernel, 'tools'>): void {
  kernel.tools.add(ctx, tools, kernel)
}

/** Its one file is its instructions, which the model has, and no code of its can write another. */
function hasNothingToRead({ files, scripts, evalTools }: Snapshot): boolean {
  return files.length === 1 && scripts.length === 0 && !evalTools
}

/**
 * Decoding and splitting a file holds the bot's thread and its memory. Code can start hundreds of
 * calls at once, so a channel's calls to such tools take turns, with a pause between them.
 */
function oneAtATime(tool: FileTool<never>): FileTool<never> {
  return {
    ...tool,
    run: (input, context, parts) =>
      locks.run(context.turn.place, async () => {
        await setImmediate()
        if (context.signal.aborted) throw new ToolError('the run has ended')
        return tool.run(input, context, parts)
      }),
  }
}
