// What `agentdir start` and the bot's process agree on.

/** Where to listen for this run, in place of what koishi.yml says. */
export interface Address {
  host?: string
  port?: number
}

/** The bot's only argument. */
export interface Launch {
  address: Address
  /** Lets a snapshot take the place of a database that is damaged. */
  useSnapshot?: boolean
}

/** The bot asks to be started again, with the code that Koishi uses for this. */
export const EXIT_RESTART = 51

/** The bot cannot start, and has said why. */
export const EXIT_REFUSED = 52

/** What the bot tells the supervisor every second, to show that its event loop turns. */
export type Pulse = 'starting' | 'running'

export const PULSE_MS = 1000
