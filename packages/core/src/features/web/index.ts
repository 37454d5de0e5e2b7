import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { GivenLinks } from './given'
import { Pages } from './pages'
import { openLink, type WebParts } from './tool'

type Parts = Pick<
  Kernel,
  'tools' | 'turns' | 'gate' | 'grants' | 'host' | 'recalls' | 'config' | 'log'
>

export const tools: ToolSet<WebParts> = { model: [openLink] }

/** Lets the model read what is behind the links that it is given. */
export function apply(ctx: Context, kernel: Parts): Pick<Pages, 'fetch'> {
  const given = new GivenLinks(kernel)
  const pages = new Pages(kernel.config.webPrivateHosts ?? [], kernel.log)
  kernel.tools.add(ctx, tools, { given, pages, grants: kernel.grants })
  kernel.turns.hooks.add(ctx, { overheard: (turn, { id }) => given.overhear(turn, id) })
  kernel.gate.watchers.add(ctx, given)
  return pages
}
