export type Locale = 'zh-CN' | 'en-US'

/**
 * Why a socket is not served. `no-auth`: nobody can log in, since the auth plugin is off.
 * `foreign-origin`: no login is asked for, but the socket was opened by another site.
 */
export type Denial = 'no-auth' | 'foreign-origin' | 'unauthorized'

/** Koishi would send a thrown error as a stack trace, so a failure travels as a value. */
export type Answer<Value> = { value: Value } | { error: string } | { denied: Denial }

/** Why a password did not log anyone in. */
export type LoginRefusal = 'wrong' | 'wait'
