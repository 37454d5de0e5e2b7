// Koishi's auth plugin looks at a token only when a socket logs in, keeps tokens through a change of
// password, and takes any number of guesses.
import type {} from '@koishijs/plugin-auth'
import type { Client } from '@koishijs/plugin-console'
import { type Context, Time } from 'koishi'
import type { LoginRefusal } from './protocol'

/** The user that the auth plugin makes from its settings. */
const ADMIN_ID = 0
const MAX_GUESSES = 5
const GUESS_COUNTS_MS = Time.minute

/** Takes the place of one of the auth plugin's listeners, which `proceed` runs. */
export type Wrapper = (client: Client, args: unknown[], proceed: () => unknown) => Promise<unknown>

/** By the name of the listener. */
export function loginWrappers(ctx: Context): Record<string, Wrapper> {
  const endingLogins: Wrapper = async (_client, _args, proceed) => {
    await proceed()
    await logOutRevoked(ctx)
  }
  return {
    'login/password': limitGuesses(ctx),
    'user/logout': endingLogins,
    'user/delete-token': endingLogins,
    'user/update': async ({ auth }, [fields], proceed) => {
      await proceed()
      if (!auth || !Object.hasOwn(Object(fields), 'password')) return
      await endLoginsOf(ctx, auth.id)
    },
  }
}

/** Ends the admin's logins when the password in the auth plugin's settings changes. */
export function followAdminPassword(ctx: Context): void {
  ctx.on('internal/update', ({ runtime, config }, old) => {
    if (runtime.name !== 'auth' || config.admin?.password === old?.admin?.password) return
    endLoginsOf(ctx, ADMIN_ID).catch((error) => ctx.logger('agentdir-console').warn(error))
  })
}

async function endLoginsOf(ctx: Context, id: number): Promise<void> {
  await ctx.get('database')?.remove('token', { id })
  await logOutRevoked(ctx)
}

/** Counts by address, not by account, or a stranger could keep the operator out. */
function limitGuesses(ctx: Context): Wrapper {
  const guesses = new Set<{ address?: string; at: number }>()

  return async (client, _args, proceed) => {
    const tell = (body: LoginRefusal): void => client.send({ type: 'agentdir/login-refused', body })
    // Not X-Forwarded-For, which the guesser can write.
    const guess = { address: client.request?.socket.remoteAddress, at: Date.now() }
    for (const old of guesses) if (old.at + GUESS_COUNTS_MS <= guess.at) guesses.delete(old)
    if ([...guesses].filter(({ address }) => address === guess.address).length >= MAX_GUESSES) {
      tell('wait')
      throw new Error('too many wrong passwords; try again in a minute')
    }

    // It counts from now, since a socket need not wait for one answer before the next guess.
    guesses.add(guess)
    try {
      await proceed()
      guesses.delete(guess)
    } catch (error) {
      ctx.logger('agentdir-console').info('a login from %s failed', guess.address)
      tell('wrong')
      throw error
    }
  }
}

/** Takes the rights of every socket whose token is gone. */
async function logOutRevoked(ctx: Context): Promise<void> {
  for (const client of Object.values(ctx.get('console')?.clients ?? {})) {
    const token = client.auth?.token
    if (!token) continue
    const rows = await ctx.get('database')?.get('token', { token }, ['inc'])
    if (rows?.length || client.auth?.token !== token) continue
    client.auth = undefined
    // The profile page needs its user until it has the answer to its call.
    ctx.setTimeout(() => void ctx.get('auth')?.setAuth(client), 0)
  }
}
