import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'

/** One line of the table. One without a target is there to explain the others. */
export interface Row {
  measure: string
  result: string
  target?: string
  met?: boolean
}

export interface Timing {
  wall: number
  cpu: number
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!

export const ms = (value: number) => `${value.toFixed(value < 10 ? 2 : 0)} ms`

/** The time that `work` takes, and the CPU time of all this process's threads meanwhile. */
export async function timed(work: () => unknown): Promise<Timing> {
  const before = process.cpuUsage()
  const start = performance.now()
  await work()
  const wall = performance.now() - start
  const { user, system } = process.cpuUsage(before)
  return { wall, cpu: (user + system) / 1000 }
}

/** The gaps between the ticks of a 1 ms timer during `work`. */
export async function loopDelay(work: () => Promise<unknown>) {
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  // A stall counts only if it lies between two ticks.
  await setTimeout(5)
  await work()
  await setTimeout(5)
  delay.disable()
  return { p99: delay.percentile(99) / 1e6, max: delay.max / 1e6 }
}
