import type { ChildProcess } from 'node:child_process'
import { type Pulse, PULSE_MS } from '../bot/protocol'

/** How many pulses a bot may miss in a row. Loading its plugins can hold a slow machine for minutes. */
export const MAX_MISSED: Record<Pulse, number> = { starting: 600, running: 60 }

/**
 * Calls `onHang` if the bot's pulse stops. It counts its own ticks and reads no clock, because a
 * machine that sleeps or stalls holds up both processes alike.
 */
export function watchPulse(bot: ChildProcess, onHang: () => void, everyMs = PULSE_MS): void {
  let left = MAX_MISSED.starting
  const timer = setInterval(() => {
    // A bot that was asked to stop has a deadline of its own.
    if (--left === 0 && bot.connected) onHang()
  }, everyMs)
  bot.on('message', (message) => {
    if (message === 'starting' || message === 'running') left = MAX_MISSED[message]
  })
  bot.once('exit', () => clearInterval(timer))
}
