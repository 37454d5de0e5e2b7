import { MIB } from '@agentdir/kit'
import type { Limits, RunError } from './types'

export const KIB = 1024

/** The limits of a run that names none. */
export const DEFAULT_LIMITS: Readonly<Limits> = Object.freeze({
  cpuMs: 5_000,
  wallMs: 30_000,
  memoryBytes: 64 * MIB,
  outputBytes: 8 * MIB,
  consoleBytes: 16 * KIB,
  hostCalls: 1_000,
})

/** The engine cannot start in less. */
export const MIN_MEMORY_BYTES = 16 * MIB

export function resolveLimits(given: Partial<Limits> = {}): Limits {
  const limits = { ...DEFAULT_LIMITS }
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    const value = given[name] ?? limits[name]
    if (!Number.isFinite(value) || value < 0) {
      throw new RangeError(`the limit "${name}" must be a finite number, 0 or more, not ${value}`)
    }
    limits[name] = value
  }
  limits.memoryBytes = Math.max(limits.memoryBytes, MIN_MEMORY_BYTES)
  return limits
}

export function formatBytes(bytes: number): string {
  if (bytes > 0 && bytes % MIB === 0) return `${bytes / MIB} MiB`
  if (bytes > 0 && bytes % KIB === 0) return `${bytes / KIB} KiB`
  return `${bytes} bytes`
}

/** The error for a run that passed one of its limits. */
export function exceeded(kind: 'cpu' | 'wall' | 'memory' | 'calls', limits: Limits): RunError {
  const messages = {
    cpu: `the code computed for more than ${limits.cpuMs} ms`,
    wall: `the code did not finish within ${limits.wallMs} ms`,
    memory: `the code needed more than ${formatBytes(limits.memoryBytes)} of memory`,
    calls: `the code made more than ${limits.hostCalls} host calls`,
  }
  return { kind, message: messages[kind] }
}

export function tooLarge(what: string, limits: Limits): RunError {
  return { kind: 'output', message: `${what} is larger than ${formatBytes(limits.outputBytes)}` }
}
