import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import type { AgentMessage } from '@agentdir/host-api'
import {
  appendLines,
  isWrittenSince,
  linesBackwards,
  naming,
  overwriteLine,
  unlessMissing,
  withoutRepeats,
} from '@agentdir/kit'
import type { Logger } from 'koishi'
import { readsIn, withoutReads } from '../messages/reads'
import { readCheckpoint } from './checkpoint'
import { CHECKPOINT_FILE, DAY_FILE } from './history'
import { type Line, parseLine } from './line'

/** What is to become of some chat messages, wherever a history holds them. */
export interface Rewrite {
  /** As the platform names them. */
  messageIds: string[]
  /** No file that was last written before this time is read. */
  since: number
  /** Gives the message itself if it stays as it is. */
  revise(message: AgentMessage): Promise<AgentMessage>
  /** The message without its content, to keep its place. */
  emptied(message: AgentMessage): AgentMessage
  /** The platform's id of a stored message. */
  idOf(message: AgentMessage): string | undefined
  /** What tools' results after it must no longer repeat. */
  recalledWords(message: AgentMessage): string[]
  /** The addresses of the files that go with it, and so out of what was read of them. */
  lostFiles(message: AgentMessage): string[]
  /** Whether no summary may go on standing for it. */
  spoilsSummary(message: AgentMessage): boolean
  /** Told at once, since the history in `folder` may have its summary in memory too. */
  onSummaryLost(folder: string): void
}

/**
 * Changes messages in all of a channel's histories. No other line moves, so a crash can tear
 * only the one that is being changed.
 */
export async function rewriteHistories(
  channelFolder: string,
  rewrite: Rewrite,
  logger: Logger,
): Promise<void> {
  const sessions = join(channelFolder, 'sessions')
  for (const name of (await unlessMissing(readdir(sessions))) ?? []) {
    await dropRepeats(await rewriteHistory(join(sessions, name), rewrite, logger), logger)
  }
}

interface Findings {
  words: string[]
  addresses: string[]
  /** The files that were read, and from which byte on. */
  starts: Map<string, number>
}

async function findReads({ addresses, starts }: Findings, logger: Logger): Promise<string[]> {
  const sieve = (bytes: Buffer): boolean => addresses.some((address) => bytes.includes(address))
  const callIds: string[] = []
  for (const [path, start] of addresses.length > 0 ? starts : []) {
    for await (const found of linesBackwards(path, { start, sieve })) {
      const entry = parseLine(found.text, path, logger)?.entry
      if (entry?.type === 'message') callIds.push(...readsIn(entry.data, addresses))
    }
  }
  return callIds
}

/** Takes what is gone out of the results of tools. */
async function dropRepeats(findings: Findings, logger: Logger): Promise<void> {
  const { words, starts } = findings
  const reads = await findReads(findings, logger)
  if (words.length + reads.length === 0) return
  const sieve = (bytes: Buffer): boolean => bytes.includes('"role":"tool"')
  for (const [path, start] of starts) {
    for await (const found of linesBackwards(path, { start, sieve })) {
      const line = parseLine(found.text, path, logger)
      await nextTurnOfLoop()
      if (line?.entry.type !== 'message') continue
      const { entry } = line
      const data = withoutRepeats(withoutReads(entry.data, reads), words)
      if (data === entry.data) continue
      overwriteLine(path, found, JSON.stringify({ ...line, entry: { ...entry, data } }))
    }
  }
}

/** Reads back only as far as the messages themselves, since whatever quotes them comes later. */
async function rewriteHistory(folder: string, rewrite: Rewrite, logger: Logger): Promise<Findings> {
  const names = (await unlessMissing(readdir(folder), 'ENOTDIR')) ?? []
  const summaryFile = join(folder, CHECKPOINT_FILE)
  const summarized =
    names.includes(CHECKPOINT_FILE) && readCheckpoint(summaryFile, logger).summarized
  const ids = [...rewrite.messageIds, ...(summarized ? [summarized] : [])]
  const missing = new Set<string | undefined>(rewrite.messageIds)
  const seen = new Set<string>()
  let isSummarized = false
  let isSpoilt = false
  const findings: Findings = { words: [], addresses: [], starts: new Map() }

  for (const day of names
    .filter((name) => DAY_FILE.test(name))
    .sort()
    .reverse()) {
    const path = join(folder, day)
    if (!(await isWrittenSince(path, rewrite.since))) continue
    findings.starts.set(path, 0)
    for await (const found of linesBackwards(path, { sieve: naming(ids) })) {
      await nextTurnOfLoop()
      const line = parseLine(found.text, path, logger)
      isSummarized ||= !line?.replaces && line?.entry.id === summarized
      if (line?.entry.type !== 'message') continue
      const { entry } = line
      const lineWith = (data: AgentMessage, more?: Partial<Line>): string =>
        JSON.stringify({ ...line, ...more, entry: { ...entry, data } })

      if (isSummarized && !isSpoilt && rewrite.spoilsSummary(entry.data)) {
        await rm(summaryFile, { force: true })
        rewrite.onSummaryLost(folder)
        isSpoilt = true
      }
      findings.words.push(...rewrite.recalledWords(entry.data))
      findings.addresses.push(...rewrite.lostFiles(entry.data))
      const emptied = lineWith(rewrite.emptied(entry.data))
      const revised = seen.has(entry.id) ? undefined : await rewrite.revise(entry.data)
      if (!revised) overwriteLine(path, found, emptied)
      else if (revised !== entry.data && !overwriteLine(path, found, lineWith(revised))) {
        await appendLines(path, [lineWith(revised, { replaces: true })])
        overwriteLine(path, found, emptied)
      }
      seen.add(entry.id)
      if (!line.replaces) missing.delete(rewrite.idOf(entry.data))
      if (missing.size > 0) continue
      findings.starts.set(path, found.offset)
      return findings
    }
  }
  return findings
}
