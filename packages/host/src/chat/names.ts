import { withDeadline } from '@agentdir/kit'
import { h, type Session, Time, type Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import { errorInfo } from '../errors'
import type { Host } from '../host'

/** A message waits this long at most for its names. */
const TIMEOUT_MS = 2 * Time.second
const FRESH_MS = 10 * Time.minute
const MAX_LOOKUPS_PER_MESSAGE = 10

/** Who and where, as far as a message's own payload leaves it open. */
export interface Names {
  group?: string
  /** By id: the sender, and the members whom the message or its quote mentions. */
  members: Map<string, string | undefined>
}

const caches = new WeakMap<Host, LRUCache<string, Promise<string | undefined>>>()

export function nameOf({
  member,
  user,
}: Pick<Universal.Event, 'member' | 'user'>): string | undefined {
  return member?.nick || user?.nick || user?.name
}

/** Asks the platform for what is missing. A name that it does not give is left out for a while. */
export async function lookUpNames(host: Host, { bot, event }: Session): Promise<Names> {
  const { platform, selfId, guild, user, message } = event
  if (!guild?.id) return { members: new Map() }
  const guildId = guild.id
  const cache = caches.get(host) ?? new LRUCache({ max: 10_000, ttl: FRESH_MS })
  caches.set(host, cache)
  const keyOf = (id: string): string => [platform, selfId, guildId, id].join(' ')

  function lookUp(id: string, ask: () => Promise<string | undefined>): Promise<string | undefined> {
    const known = cache.get(keyOf(id))
    if (known) return known
    const name = withDeadline({ ms: TIMEOUT_MS }, ask).catch((error: unknown) => {
      host.logger.debug('no name for %s: %s', keyOf(id), errorInfo(error).message)
      return undefined
    })
    cache.set(keyOf(id), name)
    return name
  }

  async function memberNamed(id: string): Promise<[string, string | undefined]> {
    const name = await lookUp(id, async () => {
      const member = await bot.getGuildMember(guildId, id)
      return nameOf({ member, user: member.user })
    })
    return [id, name]
  }

  const sender = nameOf(event)
  if (user && sender) cache.set(keyOf(user.id), Promise.resolve(sender))
  const mentioned = h
    .select([...(message?.elements ?? []), ...(message?.quote?.elements ?? [])], 'at')
    .flatMap(({ attrs }) =>
      attrs.id && !attrs.name && attrs.id !== selfId ? String(attrs.id) : [],
    )
  const ids = [...new Set(mentioned)].slice(0, MAX_LOOKUPS_PER_MESSAGE)
  const [group, members] = await Promise.all([
    guild.name || lookUp('', async () => (await bot.getGuild(guildId)).name),
    Promise.all([...ids, ...(user ? [user.id] : [])].map(memberNamed)),
  ])
  return { group, members: new Map(members) }
}

/** The elements, with a name in each mention that lacked one. */
export function withNames(elements: h[], { members }: Names): h[] {
  return elements.map(({ type, attrs, children }) => {
    const name: unknown = attrs.name || (type === 'at' ? members.get(attrs.id) : attrs.name)
    return h(type, { ...attrs, name }, withNames(children, { members }))
  })
}
