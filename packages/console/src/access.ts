import type {} from '@koishijs/plugin-auth'
import type { Client } from '@koishijs/plugin-console'
import type { Context } from 'koishi'
import type { Config } from './config'

export const AUTHORITY = 4

/** `no-auth`: nobody can log in, since the auth plugin is off. */
export type Denial = 'no-auth' | 'unauthorized'

/** Koishi ignores a listener's `authority` unless its auth plugin is on, so we check for ourselves. */
export function denialOf(ctx: Context, config: Config, { auth }: Client): Denial | undefined {
  if (!ctx.get('auth')) return config.allowWithoutLogin ? undefined : 'no-auth'
  const admitted = auth && auth.expiredAt > Date.now() && auth.authority >= AUTHORITY
  return admitted ? undefined : 'unauthorized'
}
