import type { Channel, KnownChannel } from 'koishi-plugin-agentdir'
import { effectScope, shallowReactive } from 'vue'
import { isOwnSandbox } from '../sandbox'
import { call } from './call'
import { formatChannel } from './format'
import { onChange } from './live'
import { textsOf } from './texts'

const known = shallowReactive(new Map<string, KnownChannel>())
const wanted = new Set<string>()
let isDue = false

effectScope(true).run(() => onChange(['channels'], askSoon))

/** One call for all that a view has asked about while it was drawn. */
function askSoon(): void {
  if (isDue || wanted.size === 0) return
  isDue = true
  setTimeout(async () => {
    isDue = false
    // Until a later try succeeds, the ids stand in for the names.
    const found = await call('channelNames', [...wanted]).catch(() => [])
    for (const entry of found) known.set(entry.key, entry)
  })
}

function keyOf({ platform, channelId, selfId, direct }: Channel): string {
  return direct ? `${platform}:${channelId}@${selfId}` : `${platform}:${channelId}`
}

/** Each browser has a sandbox of its own, with the same users in it. */
export function browserOf({ platform }: Channel): string | undefined {
  const id = /^sandbox:(.{1,4})/.exec(platform)?.[1]
  const which = isOwnSandbox(platform) ? 'this-browser' : 'other-browser'
  return id && textsOf('channels')(which, { id })
}

/**
 * What people call a channel, given itself or its key; its id until the bot has said. `member` names
 * a direct chat that has had no message since the bot started.
 */
export function channelName(given: Channel | string, member?: string): string {
  const key = typeof given === 'string' ? given : keyOf(given)
  if (!wanted.has(key)) {
    wanted.add(key)
    askSoon()
  }
  const { channel = given, name, guildName } = known.get(key) ?? {}
  if (typeof channel === 'string') return channel
  const browser = browserOf(channel)
  if (browser) return `${formatChannel(channel)} · ${browser}`
  const other = channel.direct && (name || member)
  if (other) return textsOf('shared')('direct-with', { name: other })
  // A QQ group is both a guild and its only channel.
  return [...new Set([guildName, name].filter(Boolean))].join(' / ') || formatChannel(channel)
}
