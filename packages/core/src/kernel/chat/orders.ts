import type { Script } from '@agentdir/directory'
import type { Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import { plainText } from './words'

/** A message that names a script's command. */
export interface Order {
  script: Script
  /** What follows the command's name. */
  words: string
}

/** Nothing unless the first word after Koishi's prefix is one of the agent's commands. */
export function orderIn({ stripped }: Session, { scripts }: Snapshot): Order | undefined {
  if (!scripts.some(({ command }) => command)) return undefined
  const text = plainText(stripped.content.slice(stripped.prefix?.length))
  const [, name = '', words = ''] = /^(\S+)\s*(.*)$/s.exec(text) ?? []
  const script = scripts.find(({ command }) => command?.toLowerCase() === name.toLowerCase())
  return script && { script, words }
}
