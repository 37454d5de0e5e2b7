// The SQLite driver writes its file in place and takes no lock, so nothing can ask it to wait.
// A copy is made, and made again if the bot wrote meanwhile.

import { copyFile, mkdir, open, readdir, readFile, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { replaceFile, unlessMissing } from '@agentdir/kit'
import { Failure } from '../failure'
import { JOURNAL } from '../layout'

/** Where charges wait until the database has them. */
export const BACKLOG = 'data/agentdir/spend'

/** It holds a counter, which each commit raises. */
const HEADER_BYTES = 100

/** A journal that is older was left by a crash. FAT keeps times to two seconds. */
const ABANDONED_AFTER_MS = 5000

/** Far longer than a bot takes from committing charges to striking them from the backlog. */
const SETTLE_MS = 250

const RETRY_MS = 20
const GIVE_UP_AFTER_MS = 60_000

/**
 * Copies SQLite files and the backlog of charges into `target`, all as they were at one moment, so
 * that each charge is in just one of them. The paths are from `folder`, and stay the same.
 */
export async function copyDatabases(
  folder: string,
  paths: string[],
  target: string,
  signal?: AbortSignal,
): Promise<void> {
  const states = () => Promise.all(paths.map((path) => stateOf(join(folder, path))))
  const deadline = performance.now() + GIVE_UP_AFTER_MS

  for (; performance.now() < deadline; await sleep(RETRY_MS)) {
    signal?.throwIfAborted()
    const before = await states()
    if (before.includes(undefined)) continue
    for (const path of paths) await copyWithJournal(join(folder, path), join(target, path))
    const backlog = await readBacklog(folder)
    if (String(await states()) !== String(before)) continue
    if (!(await onlyGrows(folder, backlog))) continue
    for (const [name, text] of backlog) await replaceFile(join(target, BACKLOG, name), text)
    return
  }
  throw new Failure('backup.busy')
}

/** Differs after any write, and is nothing during one. */
async function stateOf(file: string): Promise<string | undefined> {
  const handle = await unlessMissing(open(file))
  if (!handle) return 'missing'
  try {
    const { buffer } = await handle.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0)
    const { size, mtimeMs } = await handle.stat()
    const journal = await unlessMissing(stat(file + JOURNAL))
    if (journal && Math.abs(Date.now() - journal.mtimeMs) < ABANDONED_AFTER_MS) return undefined
    return [buffer.toString('hex'), size, mtimeMs, journal?.mtimeMs].join()
  } finally {
    await handle.close()
  }
}

async function copyWithJournal(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true })
  for (const suffix of ['', JOURNAL]) {
    await rm(to + suffix, { force: true })
    await unlessMissing(copyFile(from + suffix, to + suffix))
  }
}

async function readBacklog(folder: string): Promise<Map<string, string>> {
  const names = (await unlessMissing(readdir(join(folder, BACKLOG)))) ?? []
  const backlog = new Map<string, string>()
  for (const name of names.filter((name) => name.endsWith('.jsonl'))) {
    const text = await unlessMissing(readFile(join(folder, BACKLOG, name), 'utf8'))
    if (text) backlog.set(name, text)
  }
  return backlog
}

/** False if charges are struck out, since the copy of the database may have those too. */
async function onlyGrows(folder: string, backlog: Map<string, string>): Promise<boolean> {
  if (backlog.size === 0) return true
  await sleep(SETTLE_MS)
  const later = await readBacklog(folder)
  return [...backlog].every(([name, text]) => later.get(name)?.startsWith(text))
}
