import { afterTest } from './cleanup'

/** Sets `Date.now` for the current test. It stands still until it is set again; timers are real. */
export function setClock(time: string) {
  const real = Date.now
  Date.now = () => Date.parse(time)
  afterTest(() => (Date.now = real))
}

/** Keeps intervals of just this length for the function that it returns to set off. */
export function holdIntervals(ms: number) {
  const real = setInterval
  const held: (() => void)[] = []
  const hold = (work, delay, ...rest) => {
    if (delay === ms) held.push(work)
    return real(work, delay, ...rest)
  }
  globalThis.setInterval = hold as never
  afterTest(() => (globalThis.setInterval = real))
  return () => held.forEach((work) => work())
}

/** Stops the clock, and keeps timers of just this length for the function that it returns to set off. */
export function holdTimers(ms: number) {
  setClock(new Date().toISOString())
  const real = setTimeout
  const held: (() => void)[] = []
  const hold = (work, delay, ...rest) => {
    if (delay !== ms) return real(work, delay, ...rest)
    held.push(work)
    return real(() => undefined, 0)
  }
  globalThis.setTimeout = Object.assign(hold, real) as never
  afterTest(() => (globalThis.setTimeout = real))
  return () => held.splice(0).forEach((work) => work())
}
