import { randomBytes, randomInt, randomUUID } from 'node:crypto'
import { MIB } from '@agentdir/kit'
import { formatBytes, KIB } from '../limits'
import type { Log } from '../log'
import type { Answer, Job } from '../protocol'
import type { GuestText } from './engine'
import { createIntl } from './intl'
import type { Timers } from './timers'

const MAX_RANDOM_BYTES = 64 * KIB
const URL_PARTS = [
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const

/** A piece of Node that guests may use. Its arguments are bounded to keep the worker's heap safe. */
interface Service {
  maxLength: number
  serve(...args: never[]): unknown
}

export type Services = Map<string, Service>

const small = (serve: Service['serve']): Service => ({ maxLength: 16 * KIB, serve })
const medium = (serve: Service['serve']): Service => ({ maxLength: MIB, serve })
const large = (serve: Service['serve']): Service => ({ maxLength: 16 * MIB, serve })

function partsOf(url: URL): Record<string, string> {
  return Object.fromEntries(URL_PARTS.map((part) => [part, url[part]]))
}

function parseUrl(input: string, base: string | null): Record<string, string> | null {
  return URL.canParse(input, base ?? undefined) ? partsOf(new URL(input, base ?? undefined)) : null
}

function changeUrl(href: string, part: (typeof URL_PARTS)[number], value: string): object {
  if (!URL_PARTS.includes(part)) throw new TypeError(`a URL has no "${part}"`)
  return partsOf(Object.assign(new URL(href), { [part]: value }))
}

function random(count: number): string {
  if (count > MAX_RANDOM_BYTES) {
    throw new RangeError(`at most ${formatBytes(MAX_RANDOM_BYTES)} of random values at a time`)
  }
  return randomBytes(count).toString('latin1')
}

/** Bytes cross as text with one character each. */
function decode(bytes: string, encoding: string, options: object, stream: boolean): string {
  return new TextDecoder(encoding, options).decode(Buffer.from(bytes, 'latin1'), { stream })
}

export function createServices(job: Job, log: Log, timers: Timers): Services {
  const startedAt = performance.now()
  return new Map(
    Object.entries({
      log: large((entry: string, cut: number) => log.write(entry, cut)),
      now: small(() => performance.now() - startedAt),
      setTimer: small((id: number, delayMs: number) => timers.set(id, delayMs)),
      clearTimer: small((id: number) => timers.clear(id)),
      random: small(random),
      seed: small(() => Array.from({ length: 4 }, () => randomInt(2 ** 32) | 0)),
      randomUUID: small(() => randomUUID()),
      intl: small(createIntl(job.timezone)),
      parseUrl: medium(parseUrl),
      changeUrl: medium(changeUrl),
      parseQuery: medium((query: string) => [...new URLSearchParams(query)]),
      formatQuery: medium((pairs: [string, string][]) => new URLSearchParams(pairs).toString()),
      encodingName: small((label: string) => new TextDecoder(label).encoding),
      encode: large((text: string) => Buffer.from(text).toString('latin1')),
      decode: large(decode),
      atob: large((text: string) => atob(text)),
      btoa: large((text: string) => btoa(text)),
    }),
  )
}

export function serve(services: Services, name: string, text: GuestText): Answer {
  try {
    const service = services.get(name)
    if (!service) throw new TypeError(`there is no service "${name}"`)
    if (text.length > service.maxLength) {
      throw new RangeError(`the input of ${name} is larger than ${formatBytes(service.maxLength)}`)
    }
    return { value: service.serve(...(JSON.parse(text.read()) as never[])) }
  } catch (error) {
    const { name, message } = error as Error
    return { error: { name, message } }
  }
}
