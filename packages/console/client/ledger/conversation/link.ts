import type { Channel, LedgerRow } from 'koishi-plugin-agentdir'
import type { RouteLocationRaw } from 'vue-router'
import { linkTo } from '../../shared/place'

/** How much of what followed a row is shown with it. */
const AFTERMATH_MS = 2 * 60_000

/** To a channel's conversation: to its end, or to where a row stands in it. */
export function linkToConversation(
  { platform, channelId }: Channel,
  row?: LedgerRow,
): RouteLocationRaw {
  const until = row ? row.at + (row.ms ?? 0) + AFTERMATH_MS : Infinity
  return linkTo({
    view: 'ledger',
    channel: `${platform}:${channelId}`,
    as: 'conversation',
    focus: row?.turnId,
    until: until < Date.now() ? String(until) : undefined,
  })
}
