import type { Context, Element, Session, Universal } from 'koishi'
import { isFromBot } from './bots'
import { type Channel, channelKey } from './channel'

interface MessageState {
  reloadsBefore: number
  /** Whether Koishi has let it in, which it does not for a user or channel that it ignores. */
  isAdmitted: boolean
  /** Whether a turn has it, the reply policy has turned it down, or a plugin has replied. */
  isTaken: boolean
  /** Resolves when the later middleware is done with it. */
  handled?: Promise<void>
}

/**
 * The messages now on their way through Koishi's middleware. Hosts' records lack roles, quotes and
 * guild, but hosts act on a message from inside their middleware, so its session can be found here.
 */
export class IncomingMessages {
  private readonly sessions = new Map<string, Set<Session>>()
  /** By event, since each listener gets a proxy of its own of a session. */
  private readonly states = new WeakMap<Universal.Event, MessageState>()
  private reloads = 0

  /** Keeps a session for as long as `handle` runs. */
  async during<T>(channel: Channel, session: Session, handle: () => Promise<T>): Promise<T> {
    const key = channelKey(channel)
    const sessions = this.sessions.get(key) ?? new Set()
    this.sessions.set(key, sessions.add(session))
    let done = (): void => undefined
    const state = this.states.get(session.event)
    if (state) state.handled = new Promise((resolve) => (done = resolve))
    try {
      return await handle()
    } finally {
      done()
      sessions.delete(session)
      if (sessions.size === 0) this.sessions.delete(key)
    }
  }

  /** Oldest first. */
  in(channel: Channel): Session[] {
    return [...(this.sessions.get(channelKey(channel)) ?? [])]
  }

  /** Resolves once the host has let go of a message. */
  handled({ event }: Session): Promise<void> | undefined {
    return this.states.get(event)?.handled
  }

  noteArrived({ event }: Session): void {
    this.states.set(event, { reloadsBefore: this.reloads, isAdmitted: false, isTaken: false })
  }

  noteAdmitted({ event }: Session): void {
    const state = this.states.get(event)
    if (state) state.isAdmitted = true
  }

  noteTaken(session: Session | undefined): void {
    const state = session && this.states.get(session.event)
    if (state) state.isTaken = true
  }

  /** Core or the host is going, with whatever it was doing. */
  noteReload(): void {
    this.reloads += 1
  }

  /** Whether there has been a reload since a message came. */
  metReload({ event }: Session): boolean {
    return (this.states.get(event)?.reloadsBefore ?? this.reloads) < this.reloads
  }

  /** Whether a reload came before anything had taken a message. */
  wasDropped(session: Session): boolean {
    if (!this.metReload(session)) return false
    const state = this.states.get(session.event)
    return Boolean(state?.isAdmitted && !state.isTaken)
  }
}

const incomingByApp = new WeakMap<Context, IncomingMessages>()

/** One for each app, since a message may come in under one load of the plugin and end under the next. */
export function incomingOf({ root }: Context): IncomingMessages {
  const incoming = incomingByApp.get(root) ?? new IncomingMessages()
  incomingByApp.set(root, incoming)
  return incoming
}

/** What a member is told whose message a reload has cut off. Nothing if the plugin stays away. */
export function cutOff(session: Session): Element[] {
  return canBeTold(session) ? session.i18n(['agentdir.cut-off', '']) : []
}

/** A stopped app has nothing left to speak with, and a bot might answer the notice. */
export function canBeTold(session: Session): boolean {
  return session.app.lifecycle.isActive && !isFromBot(session)
}
