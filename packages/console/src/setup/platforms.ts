import { readApiKey, unwrapped } from '@agentdir/kit'
import type { Bot, Context, Dict } from 'koishi'
import { Refusal } from '../refusal'
import { type Connection, connectionOf, retry } from './connection'
import {
  type Entry,
  entriesOf,
  refuseExpressions,
  saveEntry,
  settingsOf,
  switchOff,
} from './entries'

export const PLATFORMS = ['onebot', 'qq', 'discord'] as const

/** QQ's intent `USER_MESSAGE`: groups and direct chats. */
const QQ_GROUP_MESSAGES = 1 << 25

export type Platform = (typeof PLATFORMS)[number]

/** What the page asks for. Each platform uses some of it. */
export interface AccountForm {
  /** The QQ number, or official QQ's AppID. */
  account: string
  /** Empty keeps the saved one. */
  secret: string
  endpoint: string
  sandbox: boolean
}

/** A platform's first entry in the configuration, without its secret. */
export interface Account extends Omit<AccountForm, 'secret'> {
  platform: Platform
  hasSecret: boolean
  /** Absent while it is switched off. */
  connection?: Connection
}

const pluginOf = (platform: Platform): string => `adapter-${platform}`
const secretField = (platform: Platform): string => (platform === 'qq' ? 'secret' : 'token')

function botOf(entry?: Entry): Bot | undefined {
  const fork = entry?.fork
  // A bot's `ctx` is that of whoever asks. `context` is the one that made it.
  return fork?.ctx.bots.find((bot) => Reflect.get(bot, 'context').scope.uid === fork.uid)
}

/** Without a query or a password, where a token may be. */
function plainAddress(address = ''): string {
  if (!URL.canParse(address)) return ''
  const { protocol, host, pathname } = new URL(address)
  return `${protocol}//${host}${pathname.replace(/^\/$/, '')}`
}

function savedAccount(ctx: Context, platform: Platform, entry?: Entry): Account {
  const settings = settingsOf(ctx, entry)
  return {
    platform,
    account: String(settings.selfId ?? settings.id ?? ''),
    endpoint: platform === 'onebot' ? plainAddress(settings.endpoint) : '',
    sandbox: settings.sandbox ?? !settings.id,
    hasSecret: Boolean(settings[secretField(platform)]),
  }
}

export function listAccounts(ctx: Context): Promise<Account[]> {
  const accounts = PLATFORMS.map(async (platform) => {
    const [entry] = entriesOf(ctx, pluginOf(platform))
    const connection = entry?.fork && (await connectionOf(botOf(entry)))
    return { ...savedAccount(ctx, platform, entry), connection }
  })
  return Promise.all(accounts)
}

function readAccount(typed: string): string {
  const account = unwrapped(typed).normalize('NFKC')
  if (!/^\d+$/.test(account)) throw new Refusal('setup-bad-account')
  return account
}

function readEndpoint(typed: string): string {
  const written = unwrapped(typed).normalize('NFKC').replace(/^http/i, 'ws')
  const address = written.includes('://') ? written : `ws://${written}`
  const url = URL.canParse(address) ? new URL(address) : undefined
  if (!url || !/^wss?:$/.test(url.protocol) || url.search || url.username || url.password) {
    throw new Refusal('setup-bad-endpoint')
  }
  return plainAddress(address)
}

function settingsFor(platform: Platform, form: AccountForm, written: Dict): Dict {
  if (platform === 'discord') return {}
  const account = readAccount(form.account)
  if (platform === 'onebot') {
    return { selfId: account, protocol: 'ws', endpoint: readEndpoint(form.endpoint) }
  }
  const { type = 'public', intents = QQ_GROUP_MESSAGES } = written
  return { id: account, type, intents, sandbox: form.sandbox }
}

/** Saves also what cannot connect yet, since the other side may be set up afterwards. */
export async function connect(ctx: Context, platform: Platform, form: AccountForm): Promise<void> {
  refuseExpressions(form)
  const [entry] = entriesOf(ctx, pluginOf(platform))
  const saved = savedAccount(ctx, platform, entry)
  const changes = settingsFor(platform, form, entry?.written ?? {})
  const secret = readApiKey(form.secret)
  if (secret === undefined) throw new Refusal('setup-bad-secret')
  const { endpoint = saved.endpoint, id = saved.account } = changes
  const keepsSecret = saved.hasSecret && endpoint === saved.endpoint && id === saved.account
  if (secret) changes[secretField(platform)] = secret
  else if (!keepsSecret) throw new Refusal('setup-no-secret')

  await saveEntry(ctx, pluginOf(platform), changes)
  // Koishi leaves a plugin alone if its settings are as they were.
  const isUnchanged = Object.keys(changes).every((key) => changes[key] === entry?.written[key])
  if (isUnchanged) retry(botOf(entry))
}

export function disconnect(ctx: Context, platform: Platform): void {
  const [entry] = entriesOf(ctx, pluginOf(platform))
  if (entry) switchOff(ctx, entry)
}
