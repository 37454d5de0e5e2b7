// Discord's routes for a server's members. The pages cited are in discord/discord-api-docs, under developers/.

const DAY = 24 * 3600_000
/** topics/permissions.mdx */
export const [KICK, ADMINISTRATOR, MANAGE_MESSAGES, TIME_OUT] = [1n, 3n, 13n, 40n].map(
  (bit) => 1n << bit,
)
/** topics/opcodes-and-status-codes.mdx */
const MISSING_ACCESS = [403, { code: 50001, message: 'Missing Access' }]
const MISSING_PERMISSIONS = [403, { code: 50013, message: 'Missing Permissions' }]
const UNKNOWN_MEMBER = [404, { code: 10007, message: 'Unknown Member' }]
const INVALID = [400, { code: 50035, message: 'Invalid Form Body' }]

export function moderationOf(bot, people: object[], roles, messages: Map<string, object>) {
  const state = {
    members: [{ user: bot, roles: ['71'] }, ...people] as {
      user: { id: string; username: string; [more: string]: unknown }
      nick?: string
      roles: string[]
    }[],
    botPermissions: KICK | MANAGE_MESSAGES | TIME_OUT,
    /** The ids of those whose highest role is not below the bot's. */
    aboveBot: [] as string[],
    hasMembersIntent: true,
    /** What has really happened, such as `['kick', '10003']`. */
    moderated: [] as unknown[][],
  }
  // topics/permissions.mdx, "Permission Hierarchy". The user 1 owns the server.
  const may = (bit: bigint, id = '') =>
    state.botPermissions & bit && id !== '1' && !state.aboveBot.includes(id)

  /** resources/guild.mdx, "Modify Guild Member": up to 28 days, and never on an administrator. */
  function timeOut(member, { communication_disabled_until: until }) {
    if (until !== null && !(Date.parse(until) <= Date.now() + 28 * DAY)) return INVALID
    const isAdministrator = roles.some(
      (role) => member.roles.includes(role.id) && BigInt(role.permissions) & ADMINISTRATOR,
    )
    if (isAdministrator || !may(TIME_OUT, member.user.id)) return MISSING_PERMISSIONS
    const minutes = until && Math.round((Date.parse(until) - Date.now()) / 60_000)
    state.moderated.push(['time-out', member.user.id, minutes])
    return [200, member]
  }

  function onMember(method: string, id: string, body) {
    if (!/^\d+$/.test(id)) return INVALID
    const member = state.members.find(({ user }) => user.id === id)
    if (!member) return UNKNOWN_MEMBER
    if (method === 'GET') return [200, member]
    if (method === 'PATCH') return timeOut(member, body)
    if (!may(KICK, id)) return MISSING_PERMISSIONS
    state.members.splice(state.members.indexOf(member), 1)
    state.moderated.push(['kick', id])
    return [204]
  }

  /** The same page: the list needs the intent, the search goes by a name's start, and both give 1 by default. */
  function list(params: URLSearchParams, isSearch: boolean) {
    const [limit, query] = [Number(params.get('limit') ?? 1), params.get('query')?.toLowerCase()]
    if (limit < 1 || limit > 1000 || (isSearch && !query)) return INVALID
    if (!isSearch && !state.hasMembersIntent) return MISSING_ACCESS
    const found = state.members.filter(({ user, nick }) =>
      [user.username, nick].some((name) => name?.toLowerCase().startsWith(query ?? '')),
    )
    return [200, found.slice(0, limit)]
  }

  /** resources/message.mdx, "Delete Message" */
  function remove(id: string) {
    const message = messages.get(id)
    if (!message) return [404, { code: 10008, message: 'Unknown Message' }]
    if (message['author'].id !== bot.id && !may(MANAGE_MESSAGES)) return MISSING_PERMISSIONS
    messages.delete(id)
    state.moderated.push(['delete', id])
    return [204]
  }

  function answer(route: string, body) {
    const [method, path, query] = route.split(/[ ?]/)
    const [, messageId] = /^DELETE \/channels\/555\/messages\/(\d+)$/.exec(route) ?? []
    if (messageId) return remove(messageId)
    const [isMembers, id] = /^\/guilds\/9\/members(?:\/([^/]+))?$/.exec(path) ?? []
    if (!isMembers) return undefined
    const isList = !id || id === 'search'
    return isList ? list(new URLSearchParams(query), Boolean(id)) : onMember(method, id, body)
  }
  return { state, answer }
}
