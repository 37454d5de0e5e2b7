import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { writeFiles } from './files'

const RECORDS_A_FILE = 8000
const DAY_MS = 24 * 60 * 60 * 1000

export interface PastMessage {
  at: number
  text: string
  name?: string
  channelId?: string
}

/** Writes the ledger that `agent` would have, had it heard these messages. They go oldest first. */
export function writePastChat(baseDir: string, agent: string, messages: PastMessage[]) {
  const files: { openedAt: number; lines: string[] }[] = []
  for (const [index, { at, text, name = 'bob', channelId = 'group' }] of messages.entries()) {
    const last = files.at(-1)
    if (!last || last.lines.length === RECORDS_A_FILE || at >= last.openedAt + DAY_MS)
      files.push({ openedAt: at, lines: [] })
    const caller = { id: `id-${name}`, name, isAdmin: false, authority: 1 }
    const flags = { senderIsBot: false, direct: false, mentionsBot: false, quotesBot: false }
    const record = {
      at,
      agent,
      channel: { platform: 'mock', channelId, selfId: 'bot', direct: false, guildId: channelId },
      binding: 'config',
      caller,
      id: randomUUID(),
      kind: 'decision',
      message: { id: `past-${index}`, senderId: caller.id, text, ...flags, busy: false },
      speak: false,
      reason: 'not-addressed',
    }
    files.at(-1)!.lines.push(`${JSON.stringify(record)}\n`)
  }
  for (const [index, { openedAt, lines }] of files.entries()) {
    const name = `${index + 1}-${openedAt}-ab.v1.jsonl`
    writeFiles(join(baseDir, 'data/agentdir/ledger'), { [name]: lines.join('') })
  }
}
