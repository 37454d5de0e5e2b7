import type { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'
import type { Findings } from './findings'
import { AGENTS } from './plan'

const MIB = 1024 * 1024

/** Every program that this process has started and that is still running. */
export const children = new Set<ChildProcess>()
subscribe('child_process', (message) => {
  const { process: child } = message as { process: ChildProcess }
  child.once('spawn', () => children.add(child)).once('exit', () => children.delete(child))
})

// Node's own count leaves out the timers that do not keep the process alive.
const timers = new Set<NodeJS.Timeout & { _destroyed?: boolean }>()
for (const name of ['setTimeout', 'setInterval'] as const) {
  globalThis[name] = new Proxy(globalThis[name], {
    apply(start, self, args) {
      const timer = Reflect.apply(start, self, args)
      timers.add(timer)
      return timer
    },
  })
}

interface Report {
  libuv: { type: string }[]
  workers: unknown[]
}

export function measure() {
  for (const timer of timers) if (timer._destroyed) timers.delete(timer)
  const { libuv, workers } = process.report.getReport() as Report
  const handles = (...types: string[]) => libuv.filter(({ type }) => types.includes(type)).length
  gc!()
  const { heapUsed, external, rss } = process.memoryUsage()
  return {
    heapMiB: Math.round((heapUsed / MIB) * 10) / 10,
    externalMiB: Math.round(external / MIB),
    rssMiB: Math.round(rss / MIB),
    timers: timers.size,
    sockets: handles('tcp'),
    watchers: handles('fs_event', 'fs_poll'),
    pipes: handles('pipe'),
    threads: workers.length,
    children: children.size,
  }
}

export type Sample = ReturnType<typeof measure>

/** How far a figure may rise above an early sample: by what pools and caches are allowed to hold. */
const HEADROOM: Partial<Sample> = {
  heapMiB: 20,
  externalMiB: 32,
  timers: 150,
  sockets: 150,
  watchers: 0,
  pipes: 3 * AGENTS,
  threads: 4,
}

export function checkFlat(early: Sample, later: Sample[], findings: Findings) {
  for (const [name, headroom] of Object.entries(HEADROOM) as [keyof Sample, number][]) {
    const peak = Math.max(...later.map((sample) => sample[name]))
    if (peak > early[name] + headroom) findings.violate(`${name} grew`, `${early[name]} to ${peak}`)
  }
  const most = Math.max(...later.map((sample) => sample.children))
  if (most > AGENTS) findings.violate('more MCP servers than agents', most)
}

/** What there is more of than before the start. */
export function leftOver(before: Sample, after: Sample) {
  const counted = ['timers', 'sockets', 'watchers', 'pipes', 'threads', 'children'] as const
  return counted.filter((name) => after[name] > before[name])
}
