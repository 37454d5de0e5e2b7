// The guest's side of the bridge. It is parsed for every engine, so the globals load on first use.
const { bridge, load, Error, Object, Reflect, String } = globalThis
const { parse, stringify } = JSON
delete globalThis.bridge
delete globalThis.load

const MAX_ERROR_LENGTH = 8192

/** What to do when an answer arrives or a timer is due, by its id. */
export const waiting = new Map()

export function unwrap(json) {
  const { value, error } = parse(json)
  if (error) throw load('./values.js').toError(error)
  return value
}

/** Uses one of the worker's services. */
export const native = (name, ...args) => unwrap(bridge(name, stringify(args)))

let values

function replace(key, value) {
  if (Object(value) !== value && typeof value !== 'bigint') return value
  const prototype = Object.getPrototypeOf(value)
  if (!prototype || prototype === Object.prototype || prototype === Array.prototype) return value
  return (values ??= load('./values.js')).toPlain(value)
}

/** Sends the guest's own data, which may hold things that JSON lacks. */
export const send = (name, data) => unwrap(bridge(name, stringify(data, replace)))

export function fail(error) {
  const text = (value) => String(value ?? '').slice(0, MAX_ERROR_LENGTH)
  let thrown
  try {
    thrown =
      error instanceof Error
        ? { name: text(error.name), message: text(error.message), stack: text(error.stack) }
        : { name: '', message: text(load('./inspect.js').show(error)), stack: '' }
  } catch {
    thrown = { name: '', message: 'a value was thrown that cannot be shown', stack: '' }
  }
  native('throw', thrown)
}

export async function start(input) {
  try {
    const { default: main } = await import('sandbox:main')
    if (typeof main !== 'function') throw new TypeError('the default export must be a function')
    send('return', { __proto__: null, value: await main(unwrap(input)) })
  } catch (error) {
    fail(error)
  }
}

export function deliver(id, json) {
  const receive = waiting.get(+id)
  waiting.delete(+id)
  receive?.(json)
}

function lazy(target, file, names, from) {
  for (const name of names) {
    const settle = (owner, value) =>
      Reflect.defineProperty(owner, name, { value, writable: true, configurable: true })
    Object.defineProperty(target, name, {
      configurable: true,
      get() {
        const value = (from ? load(file)[from] : load(file))[name]
        settle(target, value)
        return value
      },
      set(value) {
        settle(this, value)
      },
    })
  }
}

lazy(globalThis, './console.js', ['console'])
lazy(globalThis, './timers.js', [
  'setTimeout',
  'setInterval',
  'clearTimeout',
  'clearInterval',
  'queueMicrotask',
  'performance',
])
lazy(globalThis, './url.js', ['URL', 'URLSearchParams'])
lazy(globalThis, './encoding.js', ['TextEncoder', 'TextDecoder', 'atob', 'btoa'])
lazy(globalThis, './clone.js', ['structuredClone'])
lazy(globalThis, './random.js', ['crypto'])
lazy(Math, './random.js', ['random'])
lazy(globalThis, './intl.js', ['Intl'])
lazy(
  Date.prototype,
  './intl.js',
  ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'],
  'dates',
)
lazy(Number.prototype, './intl.js', ['toLocaleString'], 'numbers')
lazy(BigInt.prototype, './intl.js', ['toLocaleString'], 'numbers')
lazy(String.prototype, './intl.js', ['localeCompare'], 'strings')
