import type { Context } from 'koishi'
import { layOut } from '../../formatting/layout'
import { discord } from './discord'
import { onebot } from './onebot'
import { type Platform, sendAsIs } from './platform'
import { qq, qqGuild } from './qq'
import { sandbox } from './sandbox'

const unknown: Platform = {
  layOut: (content, kind) =>
    kind === 'markdown' ? layOut(content, { limit: Infinity }) : [content],
  send: sendAsIs,
}

const KNOWN = new Map(Object.entries({ onebot, discord, qq, qqguild: qqGuild, sandbox }))

/** A sandbox's platform is `sandbox:` and an id for the browser. */
export function platformOf(name: string): Platform {
  return KNOWN.get(name.replace(/^sandbox:.*/, 'sandbox')) ?? unknown
}

export function installPlatforms(ctx: Context): void {
  // Koishi announces a session here before its own event, so commands see it mended too.
  ctx.on(
    'internal/session',
    (session) => platformOf(session.bot.platform ?? '').mend?.(session),
    true,
  )
  for (const platform of KNOWN.values()) platform.install?.(ctx)
}
