// The report is for pasting in public. Findings leave out whatever members wrote and whatever a
// setting holds; this is for what comes along in names and in other programs' words.

import { homedir } from 'node:os'
import { createRedactor, isSecretKey, withoutControls } from '@agentdir/kit'
import { valueMap } from 'koishi'
import type { BotLoader } from '../bot/loader'
import { isLoopbackHost } from '../bot/network'
import type { Finding } from './finding'

const MAX_CHARS = 400

/** Shorter ones are placeholders such as `ollama`, and hiding them would blot out ordinary words. */
const MIN_SECRET_CHARS = 8

/** The host's advice shows with it how an address is written. */
const EXAMPLE_HOST = 'api.example.com'

/** Settings whose every value is a secret, although their names do not say so. */
const SECRET_LISTS = ['apiKeys', 'headers', 'key']

const ADDRESS = /\b[a-z]{2,8}:\/\/[^\s"'<>]*[^\s"'<>.,:;)]/gi
const IP = /\b\d{1,3}(?:\.\d{1,3}){3}\b|\b(?:[\da-f]{1,4}:){2,7}:?[\da-f]{1,4}\b/gi
const EMAIL = /[\w.+-]{1,64}@[\w-]+\.[\w.-]+/g
/** A long number, or a long word with a digit in it: an account, a request or a key. */
const ID = /(?=[a-z]{0,64}\d)[a-z\d]{16,}|\d{6,}/gi

/** Enough of an account's or a group's id for its owner to know it. */
export function masked(id: string): string {
  return `***${id.length > 4 ? id.slice(-2) : ''}`
}

function secretsIn(value: unknown, isSecret = false): string[] {
  if (typeof value !== 'object' || value === null) return isSecret && value ? [String(value)] : []
  return Object.entries(value).flatMap(([key, inner]) =>
    secretsIn(inner, isSecret || isSecretKey(key) || SECRET_LISTS.includes(key)),
  )
}

/** Only the origin, and of another machine only the port: it may be the operator's own server. */
function shortAddress(address: string): string {
  if (!URL.canParse(address)) return '***'
  const { protocol, hostname, port } = new URL(address)
  if (hostname === EXAMPLE_HOST) return `${protocol}//${hostname}/v1`
  return `${protocol}//${isLoopbackHost(hostname) ? hostname : '***'}${port && `:${port}`}`
}

/** The findings, without what the bot's settings or its owner would give away. */
export function forThePublic(findings: Finding[], folder: string, loader?: BotLoader): Finding[] {
  const settings = loader?.interpolate(loader.config.plugins)
  const secrets = secretsIn([settings, process.env]).map((secret) => secret.trim())
  const redact = createRedactor(secrets.filter(({ length }) => length >= MIN_SECRET_CHARS))
  const home = homedir()

  function clean(words: string): string {
    const here = words.replaceAll(folder, '<bot>')
    return withoutControls(redact(home.length > 1 ? here.replaceAll(home, '~') : here))
      .replace(ADDRESS, shortAddress)
      .replace(IP, (ip) => (isLoopbackHost(ip) || ip === '0.0.0.0' ? ip : '***'))
      .replace(EMAIL, '***')
      .replace(ID, masked)
      .slice(0, MAX_CHARS)
  }

  return findings.map(({ params, ...finding }) => {
    const cleaned = valueMap(params, (value) => (typeof value === 'number' ? value : clean(value)))
    return { ...finding, params: cleaned }
  })
}
