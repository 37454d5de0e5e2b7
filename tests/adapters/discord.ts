import Discord from '@koishijs/plugin-adapter-discord'
import { until } from '../support/wait'
import { moderationOf } from './discord-moderation'
import { startServer, startWithAdapter } from './server'

// A stand-in for Discord. The pages that it cites are in discord/discord-api-docs, under developers/.

export const BOT = { id: '20002', username: 'Bot', bot: true }
const AL = { id: '10001', username: 'al' }

/** topics/permissions.mdx: a bot's own role has `tags.bot_id`, 8 is Administrator, 32 Manage Server. */
const ROLES = [
  { id: '71', name: 'Bot', permissions: '0', managed: true, tags: { bot_id: BOT.id } },
  { id: '72', name: 'Other bot', permissions: '0', managed: true, tags: { bot_id: '20003' } },
  { id: '73', name: 'Admins', permissions: '8' },
  { id: '74', name: 'Managers', permissions: '32' },
]
const CHANNELS = [
  { id: '555', type: 0, guild_id: '9', name: 'general' },
  { id: '556', type: 11, guild_id: '9', name: 'a thread', parent_id: '555' },
]

const NAME = /^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u
const [SUBCOMMAND, GROUP] = [1, 2]

const descriptionsOf = ({ description, description_localizations = {} }): string[] => [
  description,
  ...Object.values(description_localizations),
]

function sizeOf(entry): number {
  const longest = Math.max(...descriptionsOf(entry).map((text) => text.length))
  return (entry.options ?? []).reduce((sum, it) => sum + sizeOf(it), entry.name.length + longest)
}

/** interactions/application-commands.mdx: what makes Discord refuse a whole list of commands. */
function faultsOf(entry, parents: string[] = []): string[] {
  const { name, type, options = [] } = entry
  const path = [...parents, name]
  const nested = options.filter((it) => it.type <= GROUP)
  const mayNest = parents.length === 0 || (type === GROUP && parents.length === 1)
  const faults = {
    name: !NAME.test(name) || name !== name.toLowerCase(),
    description: descriptionsOf(entry).some(({ length }) => length < 1 || length > 100),
    'over 25 options': options.length > 25,
    'over 8000 characters': sizeOf(entry) > 8000,
    'repeated option': new Set(options.map((it) => it.name)).size < options.length,
    'required after optional': options.some(
      (it, at) => at && it.required && !options[at - 1].required,
    ),
    nesting: nested.length > 0 && (!mayNest || nested.length < options.length),
  }
  return [
    ...Object.keys(faults).flatMap((it) => (faults[it] ? `${path.join(' ')}: ${it}` : [])),
    ...options.flatMap((option) => faultsOf(option, path)),
  ]
}

/** The same page: a command that has subcommands cannot be run itself. */
function optionsFor(entry, [word, ...words]: string[], values: object) {
  const { name, options = [] } = entry
  if (word) {
    const child = options.find((it) => it.name === word)
    if (!child) throw new Error(`"${name}" has no subcommand "${word}"`)
    return [{ name: word, type: child.type, options: optionsFor(child, words, values) }]
  }
  if (options.some(({ type }) => type === SUBCOMMAND)) throw new Error(`"${name}" is a group`)
  return Object.entries(values).map(([key, value]) => {
    const { type } = options.find((it) => it.name === key)
    return { name: key, type, value }
  })
}

export async function startDiscord({ slash = false } = {}) {
  const sent = []
  const messages = new Map<string, object>()
  /** `limits` has, for each coming attempt to send, the seconds of a 429, or 0 to let it pass. */
  const state = { commands: [], faults: [], limits: [] as number[], rolesAreDown: false }
  const moderation = moderationOf(BOT, [{ user: AL, nick: 'Ally', roles: [] }], ROLES, messages)
  let lastId = 100
  /** resources/message.mdx */
  const message = (fields: object) => ({
    id: String(++lastId),
    type: 0,
    channel_id: '555',
    timestamp: new Date().toISOString(),
    mentions: [],
    mention_roles: [],
    mention_everyone: false,
    attachments: [],
    embeds: [],
    ...fields,
  })

  function post(body) {
    const retry_after = state.limits.shift()
    // topics/rate-limits.mdx
    if (retry_after) return [429, { message: 'You are being rate limited.', retry_after }]
    if (body.content.length > 2000) return [400, { code: 50035 }]
    sent.push(body)
    return [200, message({ author: BOT, content: body.content })]
  }

  function register(commands) {
    state.faults = commands.flatMap((command) => faultsOf(command))
    if (state.faults.length > 0) return [400, { code: 50035, errors: state.faults }]
    return [200, (state.commands = commands)]
  }

  function read(channelId: string, id: string) {
    if (channelId !== '555') return [403, { code: 50001, message: 'Missing Access' }]
    return messages.has(id) ? [200, messages.get(id)] : [404, { code: 10008 }]
  }

  const server = await startServer({
    greeting: { op: 10, d: { heartbeat_interval: 60_000 } },
    onFrame({ op }) {
      const ready = { user: BOT, session_id: 's', resume_gateway_url: server.ws }
      if (op === 2) server.push({ op: 0, t: 'READY', d: ready })
    },
    answer(route, body) {
      const [, channelId, id] = /^GET \/channels\/(\d+)\/messages\/(\d+)$/.exec(route) ?? []
      if (id) return read(channelId, id)
      const moderated = moderation.answer(route, body)
      if (moderated) return moderated
      if (route === 'GET /notes.txt') return [200, 'buy rope']
      if (route === 'GET /gateway/bot') return [200, { url: server.ws }]
      if (route === 'GET /guilds/9')
        return [200, { id: '9', name: 'Den', owner_id: '1', roles: ROLES }]
      if (route === 'GET /guilds/9/roles') return state.rolesAreDown ? [500, {}] : [200, ROLES]
      if (route === 'GET /guilds/9/channels') return [200, CHANNELS.slice(0, 1)]
      if (route === `PUT /applications/${BOT.id}/commands`) return register(body)
      if (/^POST \/(channels\/555\/messages|webhooks\/20002\/token)$/.test(route)) return post(body)
      return [200, CHANNELS.find((it) => route === `GET /channels/${it.id}`) ?? {}]
    },
  })
  const config = { token: 'token', endpoint: server.http, slash }
  const suite = await startWithAdapter('discord', Discord, config)
  const dispatch = (t: string, d: object) => server.push({ op: 0, t, d })
  const from = { guild_id: '9', author: AL, member: { nick: 'Ally' } }

  /** A member's message, which can then be fetched. */
  function written(content: string, more = {}) {
    const whole = message({ ...from, content, ...more })
    messages.set(whole.id, whole)
    return whole
  }
  const say = (content: string, more = {}) =>
    suite.handled(() => dispatch('MESSAGE_CREATE', written(content, more)))

  /** interactions/receiving-and-responding.mdx: the member comes with their permissions. */
  async function use(command: string, values = {}, { permissions = '0', channel_id = '555' } = {}) {
    const [name, ...words] = command.split(' ')
    const entry = state.commands.find((it) => it.name === name)
    const data = { name, type: 1, options: optionsFor(entry, words, values) }
    const member = { user: AL, nick: 'Ally', roles: [], permissions }
    const ids = { id: String(++lastId), application_id: BOT.id, guild_id: '9', channel_id }
    const before = sent.length
    dispatch('INTERACTION_CREATE', { ...ids, type: 2, token: 'token', member, data })
    return (await until(() => sent[before], `an answer to /${command}`)).content
  }

  return { ...suite, server, sent, state, guild: moderation.state, dispatch, written, say, use }
}
