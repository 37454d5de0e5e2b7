import type { MessageParams } from '../messages'

/** A `fault` keeps the bot from replying somewhere. A `warning` may, or takes a part of it away. */
export type Level = 'ok' | 'note' | 'warning' | 'fault'

/** One line of the report. `key` names a text under `doctor`, which has the remedy. */
export interface Finding {
  level: Level
  key: string
  params: MessageParams
}

function at(level: Level) {
  return (key: string, params: MessageParams = {}): Finding => ({ level, key, params })
}

export const ok = at('ok')
export const note = at('note')
export const warning = at('warning')
export const fault = at('fault')
