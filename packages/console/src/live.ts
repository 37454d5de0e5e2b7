import type { Context } from 'koishi'
import type { Topic } from 'koishi-plugin-agentdir'
import { denialOf } from './access'
import type { Config } from './config'

/** A busy bot changes many times a second, and a page need not follow each. */
const GATHER_MS = 300

/** Tells open pages what has changed. Each view then asks again for what it shows. */
export function pushChanges(ctx: Context, config: Config): void {
  const changed = new Set<Topic>()

  function push(): void {
    const message = { type: 'agentdir/changed', body: [...changed] }
    changed.clear()
    for (const client of Object.values(ctx.console.clients)) {
      if (!denialOf(ctx, config, client)) client.send(message)
    }
  }

  ctx.on('agentdir/changed', (topic) => {
    if (changed.size === 0) ctx.setTimeout(push, GATHER_MS)
    changed.add(topic)
  })
}
