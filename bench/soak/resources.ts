import type { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'
import type { Findings } from './findings'
import { AGENTS } from './plan'

const MIB = 1024 * 1024
/** What leaves room on a 1 GB server for the system and a QQ client. */
const MAX_RESIDENT_MIB = 400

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
      // Those that are over would hold 10 MiB by the end of a round.
      if (timers.add(timer).size % 1000 === 0) forgetEndedTimers()
      return timer
    },
  })
}

function forgetEndedTimers() {
  for (const timer of timers) if (timer._destroyed) timers.delete(timer)
}

interface Report {
  libuv: { type: string }[]
  workers: unknown[]
}

export function measure() {
  forgetEndedTimers()
  const { libuv, workers } = process.report.getReport() as Report
  const handles = (...types: string[]) => libuv.filter(({ type }) => types.includes(type)).length
  gc!()
  // The buffers that one collection finds dead count as `external` until the next.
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

/** How far a figure may rise above an early sample, as bounded caches and pools fill. */
const HEADROOM: Partial<Sample> = { heapMiB: 12, externalMiB: 32, rssMiB: 384 }

/** What the pools hold when they are full. Each of the host's 200 idle channels has a timer. */
const CEILINGS: Partial<Sample> = {
  timers: 200 + 100,
  sockets: 100,
  // The sandbox's, and the one that reads a feed.
  threads: 32 + 1,
  // An agent has eleven files and six folders.
  watchers: 17 * AGENTS + 1,
  children: AGENTS,
  pipes: 3 * AGENTS + 3,
}

export function checkFlat(early: Sample, all: Sample[], findings: Findings) {
  for (const name of Object.keys(early) as (keyof Sample)[]) {
    const limit = CEILINGS[name] ?? early[name] + (HEADROOM[name] ?? Infinity)
    const peak = Math.max(...all.map((sample) => sample[name]))
    if (peak > limit) findings.violate(`${name} grew`, `from ${early[name]} to ${peak}`)
  }
}

/** The most that was resident at any moment, as the system counts it. That covers all threads. */
export const peakMiB = () => Math.round(process.resourceUsage().maxRSS / 1024)

export function checkPeak(findings: Findings) {
  const peak = `${peakMiB()} MiB, of at most ${MAX_RESIDENT_MIB}`
  console.log(`Peak of resident memory: ${peak}`)
  if (peakMiB() > MAX_RESIDENT_MIB) findings.violate('too much resident memory', peak)
}

/** What there is more of than before the start. */
export function leftOver(before: Sample, after: Sample) {
  const counted = ['timers', 'sockets', 'watchers', 'pipes', 'threads', 'children'] as const
  return counted.filter((name) => after[name] > before[name])
}
