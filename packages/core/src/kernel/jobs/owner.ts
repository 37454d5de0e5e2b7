import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import { hasCode } from '@agentdir/kit'

// A run names the plugin instance that makes it, so that a restart on the same machine can tell at
// once which runs were cut off.

const living = new Set<string>()

export function createOwner(): { name: string; end(): void } {
  const name = [randomUUID(), process.pid, hostname()].join(' ')
  living.add(name)
  return { name, end: () => void living.delete(name) }
}

/** False also where it cannot be known from here. */
export function isGone(owner: string): boolean {
  const [, pid, ...machine] = owner.split(' ')
  if (machine.join(' ') !== hostname()) return false
  if (Number(pid) === process.pid) return !living.has(owner)
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(Number(pid), 0)
    return false
  } catch (error) {
    return hasCode(error, 'ESRCH')
  }
}
