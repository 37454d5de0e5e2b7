// Sends the calls of `CS` through the gate, inside the sandbox.
/* global connectCS -- declared by cs-global.js */
import { call, callSync } from 'sandbox:host'

function valueOf({ exitCode, output, metadata }) {
  if (exitCode !== 0) throw new Error(output)
  return metadata.value
}

/** A callback has no way to hear of a failure, and a throw from a microtask ends the run. */
function failRun(error) {
  queueMicrotask(() => {
    throw error
  })
}

connectCS((request, callback) => {
  if (!callback) return valueOf(callSync('tool', request))
  call('tool', request).then(valueOf).then(callback).catch(failRun)
})
