// Koishi's auth plugin hands a socket's arguments to the database as they come. A query in place of
// a token logs anyone in as the admin, and a profile with an `authority` raises one's own.
import type {} from '@koishijs/plugin-auth'
import type { Client, Listener } from '@koishijs/plugin-console'
import type { Awaitable, Context } from 'koishi'
import { AUTHORITY, isOperator } from './access'
import { followAdminPassword, loginWrappers, type Wrapper } from './logins'

type Check = (ctx: Context, client: Client, args: unknown[]) => Awaitable<boolean>

const isText = (value: unknown): value is string => typeof value === 'string'

/** The database would evaluate whatever is under a key that begins with `$`. */
function isPlainData(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true
  return Object.entries(value).every(([key, inner]) => !key.startsWith('$') && isPlainData(inner))
}

/** An empty password would be stored as one that nobody can type. */
function isProfile(fields: unknown): boolean {
  return Object.entries(fields ?? {}).every(([key, value]) =>
    key === 'config'
      ? isPlainData(value)
      : ['name', 'password'].includes(key) && isText(value) && value !== '',
  )
}

/** Logs in as a chat account or, for someone who is logged in, takes that account over. */
const mayUseChatAccount: Check = async (ctx, client, [platform, userId]) => {
  if (!isText(platform) || !isText(userId)) return false
  if (client.auth) return isOperator(client)
  const user = await ctx.get('database')?.getUser(platform, userId, ['authority'])
  return (user?.authority ?? 0) >= AUTHORITY
}

const CHECKS: Record<string, Check> = {
  'login/password': (_ctx, _client, [name, password]) => isText(name) && isText(password),
  'login/token': (_ctx, _client, [id, token]) => Number.isInteger(id) && isText(token),
  'login/platform': mayUseChatAccount,
  'user/update': (_ctx, _client, [fields]) => isProfile(fields),
  'user/delete-token': (_ctx, _client, [index]) => Number.isInteger(index),
}

/** Koishi gives these to anyone, with the names of agents and of their commands in them. */
const OPEN_SERVICES = ['schema', 'permissions', 'services', 'sandbox']

/** The callbacks that guarded listeners had before. Shared, so that none is guarded twice. */
const originals = new WeakMap<Listener, Listener['callback']>()

function guard(ctx: Context, name: string, listener: Listener, wrap?: Wrapper): void {
  const check = CHECKS[name]
  const original = listener.callback
  ctx.effect(() => {
    originals.set(listener, original)
    listener.callback = async function (...args) {
      if (check && !(await check(ctx, this, args))) {
        throw new Error(`agentdir-console refuses this "${name}"`)
      }
      const proceed = (): unknown => original.apply(this, args)
      return wrap ? wrap(this, args, proceed) : proceed()
    }
    return () => {
      listener.callback = original
      originals.delete(listener)
    }
  })
}

function guardLogins(ctx: Context): void {
  const wrappers = loginWrappers(ctx)
  // This event comes before every call, so the auth plugin can load or reload at any time.
  ctx.on('console/intercept', () => {
    for (const name of Object.keys({ ...CHECKS, ...wrappers })) {
      const listener = ctx.get('console')?.listeners[name]
      if (listener && !originals.has(listener)) guard(ctx, name, listener, wrappers[name])
    }
    return false
  })
}

function closeOpenServices(ctx: Context): void {
  ctx.on('console/intercept', (client, options) => {
    if (!ctx.get('auth') || isOperator(client)) return false
    return OPEN_SERVICES.some((name) => ctx.get(`console.services.${name}`)?.options === options)
  })
}

/** Closes the ways around a login that Koishi's console has, for as long as `ctx` lasts. */
export function hardenConsole(ctx: Context): void {
  guardLogins(ctx)
  followAdminPassword(ctx)
  closeOpenServices(ctx)
}
