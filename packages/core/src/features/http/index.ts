import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import type { HttpParts } from './destination'
import { http } from './tool'

export const tools: ToolSet<HttpParts> = { inner: [http] }

/** Lets code fetch from the hosts that its agent is granted. */
export function apply(ctx: Context, kernel: HttpParts & Pick<Kernel, 'tools'>): void {
  kernel.tools.add(ctx, tools, kernel)
}
