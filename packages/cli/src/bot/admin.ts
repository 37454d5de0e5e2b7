import { createHash, randomBytes } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '@agentdir/kit'
import type {} from '@koishijs/plugin-auth'
import type { Context, Dict } from 'koishi'
import { Failure } from '../failure'
import { text } from '../messages'

/** The account that the auth plugin would make. */
const ADMIN = { id: 0, name: 'admin', authority: 5 }

const LOGIN_FILE = join('data', 'console-login.json')
const FORMAT_VERSION = 1

/** As the auth plugin stores a password. */
const hashOf = (password: string): string => createHash('sha256').update(password).digest('hex')

/** Whether the auth plugin's configuration says nothing about the admin's account. */
export function leavesAdminToUs({ admin }: Dict): boolean {
  return !admin?.password && admin?.enabled !== false
}

/** The plugin would set the password anew at every start, undoing a change made in the console. */
export function withoutOwnAdmin(config: Dict): Dict {
  return leavesAdminToUs(config) ? { ...config, admin: { enabled: false } } : config
}

function readPassword(file: string): string | undefined {
  if (!existsSync(file)) return undefined
  try {
    const { version, password } = JSON.parse(readFileSync(file, 'utf8'))
    if (version === FORMAT_VERSION && typeof password === 'string') return password
    throw new Error(text('start.unknown-format'))
  } catch (error) {
    throw new Failure('start.bad-login-file', { file, reason: messageOf(error) })
  }
}

/** Gives the admin a new password, and logs out whoever used the one before. */
async function resetAdmin({ database }: Context, file: string): Promise<string> {
  const password = randomBytes(12).toString('hex')
  await database.upsert('user', [{ ...ADMIN, password: hashOf(password), createdAt: new Date() }])
  await database.remove('token', { id: ADMIN.id })
  writeFileSync(file, `${JSON.stringify({ version: FORMAT_VERSION, password })}\n`, { mode: 0o600 })
  return password
}

/** Makes the admin's account if need be, and says how to log in. Only our own password is told. */
export async function provideAdmin(app: Context): Promise<string> {
  const file = join(app.baseDir, LOGIN_FILE)
  const generated = readPassword(file)
  const [admin] = await app.database.get('user', ADMIN.id, ['name', 'password'])
  if (!admin || !generated) {
    return text('start.login', { name: ADMIN.name, password: await resetAdmin(app, file) })
  }
  return admin.password === hashOf(generated)
    ? text('start.login', { name: admin.name, password: generated })
    : text('start.login-changed', { name: admin.name, file })
}
