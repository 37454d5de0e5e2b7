import type { Context } from 'koishi'
import type { Toolbox, ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { evalJsCode } from './eval-js-code'
import { runScript } from './run-script'

export { evalJsCode }

export const tools: ToolSet<Toolbox> = { model: [evalJsCode, runScript] }

/** Lets the model run code of its own, and its agent's scripts. */
export function apply(ctx: Context, kernel: Pick<Kernel, 'tools'>): void {
  kernel.tools.add(ctx, tools, kernel.tools)
}
