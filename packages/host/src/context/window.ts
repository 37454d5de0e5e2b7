import type { ModelMessage } from '@ai-sdk/provider-utils'
import { withoutToolOutput } from '../messages/shrink'
import { costOf } from '../messages/tokens'

/** One stored message as the model reads it. */
export interface PastMessage {
  /** Its index among the entries that no summary covers. -1 if a plugin put it before them all. */
  position: number
  messages: ModelMessage[]
}

/** How far a history is reduced, as positions. -1 is not at all. */
export interface Boundaries {
  /** Up to here, long tool results are left out. */
  pruned: number
  /** Up to here, a summary is to take the place of the messages. */
  cut: number
}

export interface Window extends Boundaries {
  dropped: ModelMessage[]
  kept: ModelMessage[]
}

/** What a cut leaves of the room. The rest is for the next turns, which then need no cut. */
const SHARE_AFTER_CUT = 0.5
/** If pruning leaves more, a cut would soon follow, and the cache would miss twice. */
const MAX_SHARE_AFTER_PRUNING = 0.75

function divide(past: PastMessage[], boundaries: Boundaries): Window {
  const window: Window = { ...boundaries, dropped: [], kept: [] }
  for (const { position, messages } of past) {
    if (position < 0) window.kept.push(...messages)
    else if (position <= boundaries.cut) window.dropped.push(...messages.map(withoutToolOutput))
    else if (position <= boundaries.pruned) window.kept.push(...messages.map(withoutToolOutput))
    else window.kept.push(...messages)
  }
  return window
}

/**
 * Fits the past into `room` tokens: as it is, else without its tool output, else without its older
 * part. The boundaries move seldom and far, because each move makes the provider's prompt cache miss.
 */
export function fitWindow(past: PastMessage[], boundaries: Boundaries, room: number): Window {
  const asItIs = divide(past, boundaries)
  const last = past.at(-1)
  if (!last || costOf(asItIs.kept) <= room) return asItIs

  const pruned = divide(past, { ...boundaries, pruned: last.position })
  if (costOf(pruned.kept) <= room * MAX_SHARE_AFTER_PRUNING) return pruned

  let left = room * SHARE_AFTER_CUT
  const tooOld = past.findLastIndex(
    ({ messages }) => (left -= costOf(messages.map(withoutToolOutput))) < 0,
  )
  // What is kept begins with a user's message, so that no answer or result is without its cause.
  const next = past.findIndex(
    ({ messages }, index) => index > tooOld && messages[0]?.role === 'user',
  )
  const { position } = past[next - 1] ?? last
  return divide(past, { pruned: last.position, cut: Math.max(boundaries.cut, position) })
}
