// Starts a script, inside the sandbox.
/* global run -- a script without imports or exports declares it in the global scope */
import * as helpers from 'agentdir:tools'

async function findRun(module) {
  if (!module) return typeof run === 'function' ? run : undefined
  const exports = await import(module)
  return exports.declaredRun ?? exports.run ?? exports.default
}

export default async function main({ module, file, inputs, caller, channel }) {
  const start = await findRun(module)
  if (typeof start !== 'function') throw new TypeError(`${file} must define run(ctx, inputs)`)
  const ctx = { ...helpers, caller: Object.freeze(caller), channel: Object.freeze(channel) }
  return start(Object.freeze(ctx), inputs)
}
